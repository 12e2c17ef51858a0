"""The screens of Let's Farm."""
