//! Lienzo's MCP server: the closed catalog of tools, and the composer that turns a plan into a dashboard.
//!
//! A [`Service`] holds the data. Each connection to it is a [`Server`], opened for one fixed [`Caller`].

mod access;
mod answer;
mod arguments;
mod caller;
mod catalog;
mod composer;
mod failure;
mod filter;
mod measures;
mod protocol;
mod report;
mod schema;
mod server;
mod service;
mod source;
mod tools;
mod widget;

pub use caller::{Caller, Role};
pub use protocol::{Connection, ConnectionError};
pub use server::Server;
pub use service::Service;
pub use widget::{
    Hosting, Painter, View, WIDGET_MEDIA_TYPE, Widget, WidgetAbout, declares_widgets, widgets_extension,
};
