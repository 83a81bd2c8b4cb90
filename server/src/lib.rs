//! The wiring: settings, the web server and the command line. It is a library so that tests start the real
//! thing.

mod assets;
mod channels;
pub mod cli;
mod decisions;
mod exporting;
mod feeds;
mod host_name;
mod installation;
mod jobs;
mod logs;
mod metrics;
mod oidc;
mod plain_text;
mod quotas;
mod settings;
mod spool;
mod turn;
mod turn_queue;
mod typed_pin;
mod visit;
mod web;
mod widgets;

pub use installation::Lienzo;
pub use settings::Settings;
pub use visit::Visit;
pub use web::router;
