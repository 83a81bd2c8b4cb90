//! What arrives by itself.

mod inbox;
mod simplefin;
mod stand_in;
