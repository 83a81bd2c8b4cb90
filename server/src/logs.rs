//! The log: one line an event, on standard error, with nothing from the books in it.
//!
//! Three rules keep it so at every level. Only Lienzo's own events are written, since libraries log whole
//! payloads. A field given with `%` or `?`, as errors are, loses its digits and whatever it quotes. A panic
//! is logged by its place, without its message. So pass only our own names as plain `&str` fields.

use std::{
    fmt::Debug,
    io::{self, IsTerminal, Write},
};

use lienzo_shared::domain::untrusted::printable;
use serde_json::{Map, Value};
use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
    level_filters::LevelFilter,
};
use tracing_subscriber::{
    Layer,
    filter::Targets,
    layer::{Context, SubscriberExt},
    util::SubscriberInitExt,
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Text,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct LogSettings {
    /// `off`, `error`, `warn`, `info`, `debug` or `trace` [default: `info` for `serve`, else `warn`]
    #[arg(long, env = "LIENZO_LOG", global = true, value_name = "LEVEL")]
    log: Option<LevelFilter>,
    /// [default: `text` on a terminal, else `json`]
    #[arg(long, env = "LIENZO_LOG_FORMAT", global = true, value_enum, value_name = "FORMAT")]
    log_format: Option<Format>,
}

impl LogSettings {
    pub fn start(&self, usual: LevelFilter) {
        let format =
            self.log_format.unwrap_or(if io::stderr().is_terminal() { Format::Text } else { Format::Json });
        let ours = Targets::new().with_target("lienzo", self.log.unwrap_or(usual));
        tracing_subscriber::registry().with(ours).with(Lines(format)).init();
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location();
            tracing::error!(file = place.map(|it| it.file()), line = place.map(|it| it.line()), "panic");
        }));
    }
}

struct Lines(Format);

impl<S: Subscriber> Layer<S> for Lines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (time, level) = (format!("{:.3}", jiff::Timestamp::now()), event.metadata().level().as_str());
        let mut fields = Fields::default();
        if self.0 == Format::Json {
            let head = [("time", time.as_str()), ("level", level), ("target", event.metadata().target())];
            fields.0.extend(head.map(|(name, value)| (name.to_owned(), value.into())));
        }
        event.record(&mut fields);
        let line = match self.0 {
            Format::Json => Value::Object(fields.0).to_string(),
            Format::Text => fields.0.iter().fold(format!("{time} {level:5}"), |line, (name, value)| {
                match value.as_str().filter(|_| name == "message") {
                    Some(message) => format!("{line} {message}"),
                    None => format!("{line} {name}={value}"),
                }
            }),
        };
        // In one write, so that processes sharing the stream do not mix their lines. There is nowhere to tell of a failure.
        _ = io::stderr().write_all((line + "\n").as_bytes());
    }
}

#[derive(Default)]
struct Fields(Map<String, Value>);

impl Fields {
    fn put(&mut self, field: &Field, value: impl Into<Value>) {
        self.0.insert(field.name().into(), value.into());
    }
}

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.put(field, without_data(&format!("{value:?}")));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.put(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.put(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.put(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.put(field, value);
    }

    fn record_u128(&mut self, field: &Field, value: u128) {
        self.put(field, u64::try_from(value).unwrap_or(u64::MAX));
    }
}

/// An error can repeat the value that it choked on. All from its first quote to its last goes, since the value
/// may hold quotes itself, and so does every number.
fn without_data(text: &str) -> String {
    const QUOTES: [char; 6] = ['"', '`', '«', '»', '“', '”'];
    let text = match text.split_once(QUOTES) {
        Some((before, rest)) => {
            format!("{before}…{}", rest.rsplit_once(QUOTES).map_or("", |(_, after)| after))
        }
        None => text.to_owned(),
    };
    let mut masked: Vec<_> = printable(&text).chars().map(|c| if c.is_numeric() { '#' } else { c }).collect();
    masked.dedup_by(|one, other| *one == '#' && *other == '#');
    masked.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_keeps_its_cause_and_loses_its_data() {
        let error = serde_json::from_str::<u32>(r#""FARMACIA \"LUZ\" 431.17""#).unwrap_err();
        assert_eq!(
            without_data(&error.to_string()),
            "invalid type: string …, expected u# at line # column #"
        );
        assert_eq!(without_data("1,234.50 is past the limit of `me"), "#,#.# is past the limit of …");
    }
}
