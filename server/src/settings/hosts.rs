//! What outside MCP hosts are trusted with.

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Widgets {
    /// For the hosts that declare MCP Apps
    #[default]
    Auto,
    /// For every host: you vouch that yours keeps app-only tools from its model
    On,
    /// For none
    Off,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ConfirmIn {
    /// In Lienzo, or in a host's widget
    #[default]
    Anywhere,
    /// Only in Lienzo's own page and command line
    Lienzo,
}

#[derive(Clone, Default, clap::Args)]
pub struct HostSettings {
    /// Which MCP hosts get the app-only tools that widgets call
    #[arg(long, env = "LIENZO_WIDGETS", global = true, value_enum, default_value = "auto")]
    pub widgets: Widgets,
    /// Where a change that an assistant proposed can be confirmed
    #[arg(long, env = "LIENZO_CONFIRM_IN", global = true, value_enum, default_value = "anywhere")]
    pub confirm_in: ConfirmIn,
}
