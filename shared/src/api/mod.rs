//! What the page and the server say to each other.

pub mod alerts;
pub mod amendments;
pub mod bookkeeping;
pub mod canvas;
pub mod conversation;
pub mod disclosure;
pub mod feeds;
pub mod history;
pub mod importing;
pub mod invoices;
pub mod pages;
pub mod receipt;
pub mod writes;
