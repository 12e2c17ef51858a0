"""The screens of Project Pachinko."""
