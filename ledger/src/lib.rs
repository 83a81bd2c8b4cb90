//! Lienzo's storage and its rules.
