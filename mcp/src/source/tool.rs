//! The read-only tools, which a plan may name as its sources.

use futures::{FutureExt, future::BoxFuture};
use lienzo_ledger::{Error, Violation};
use lienzo_shared::screen::{
    cards::EmptyReason,
    plan::{Args, Fault},
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::Reader;
use crate::{
    arguments,
    failure::{Failure, Result},
    report::{Report, Spec},
    schema::{self, Schema},
};

/// A read-only tool that can feed a card. The type is its arguments.
pub(crate) trait Reading: DeserializeOwned + JsonSchema + Send + 'static {
    const SPEC: &'static Spec;

    fn read(self, reader: &Reader<'_>) -> impl Future<Output = Result<Report>> + Send;
}

/// A reading with its arguments checked, ready to run.
pub(crate) type Prepared =
    Box<dyn for<'a> FnOnce(&'a Reader<'a>) -> BoxFuture<'a, Result<Report>> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct SourceTool {
    pub spec: &'static Spec,
    pub input: Schema,
    prepare: fn(&Schema, Args) -> Result<Prepared, Vec<Fault>>,
}

impl SourceTool {
    pub fn of<T: Reading + Sync>() -> Self {
        let prepare = |schema: &Schema, args| -> Result<Prepared, Vec<Fault>> {
            let tool: T = arguments::parse(schema, args)?;
            Ok(Box::new(move |reader| tool.read(reader).map(|read| unless_overflowed(reader, read)).boxed()))
        };
        Self { spec: T::SPEC, input: schema::of::<T>(), prepare }
    }

    pub fn takes(&self, argument: &str) -> bool {
        self.input.get("properties").is_some_and(|fields| fields.get(argument).is_some())
    }

    pub fn prepare(&self, args: Args) -> Result<Prepared, Vec<Fault>> {
        (self.prepare)(&self.input, args)
    }
}

/// A sum that is too large to hold leaves its report with no figure, and spoils no other card of the screen.
fn unless_overflowed(reader: &Reader<'_>, read: Result<Report>) -> Result<Report> {
    let title = match read {
        Ok(report) if report.has_overflow() => report.title,
        Err(Failure::Ledger(Error::Violation(Violation::SumTooLarge))) => String::new(),
        other => return other,
    };
    Ok(reader
        .report(title)
        .emptied(EmptyReason::Failed, &Error::from(Violation::SumTooLarge).for_person(reader.lang)))
}

/// The composer is handed these, so that it need not know the tools that call it.
pub(crate) struct SourceTools(pub Vec<SourceTool>);

impl SourceTools {
    pub fn named(&self, name: &str) -> Option<&SourceTool> {
        self.0.iter().find(|tool| tool.spec.name == name)
    }

    pub fn specs(&self) -> impl Iterator<Item = &'static Spec> {
        self.0.iter().map(|tool| tool.spec)
    }
}
