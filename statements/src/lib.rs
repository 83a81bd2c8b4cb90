//! Bytes of a bank file in, rows and warnings out.
