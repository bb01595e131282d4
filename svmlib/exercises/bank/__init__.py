"""The exercises, one module per lesson. These files hold the answers."""
