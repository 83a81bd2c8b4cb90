//! The wiring: settings, the web server and the command line. It is a library so that tests start the real
//! thing.

mod agent_settings;
mod changes;
pub mod cli;
mod host_settings;
mod installation;
mod logs;
mod metrics;
mod quotas;
mod settings;
mod tasks;
mod turn;
mod visit;
mod web;
mod widgets;

pub use installation::Lienzo;
pub use settings::Settings;
pub use visit::Visit;
pub use web::router;
