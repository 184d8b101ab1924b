"""N-to-1 networks on profiles (Volpato, Adelfio and Pollastri 2013)."""
