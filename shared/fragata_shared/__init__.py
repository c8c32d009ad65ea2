"""What the server and the clients both know. No I/O."""
