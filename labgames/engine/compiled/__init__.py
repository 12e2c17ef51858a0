"""The backend that compiles rules with Numba, for simulations. Nothing else imports Numba."""
