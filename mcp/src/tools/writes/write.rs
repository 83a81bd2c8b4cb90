//! What every write to the books shares: one locked transaction, one result for each `requestId`, and a
//! card on the screen from which the person can undo it.

use lienzo_ledger::{BooksWriter, edits::by_tool::Step};
use lienzo_shared::domain::changes::ChangeId;
use serde_json::{Value, json};

use crate::{Server, access::Output, arguments::RequestId, composer, failure::Result};

/// A write that has been asked for, and has the books locked.
pub(super) enum Write<'a> {
    /// It was made before, with this result.
    Repeat(Output),
    First(Box<FirstWrite<'a>>),
}

pub(super) struct FirstWrite<'a> {
    pub books: BooksWriter,
    server: &'a Server,
    request: RequestId,
    contents: Value,
    made: Option<ChangeId>,
}

/// Locks the books for a tool's write, or returns from the tool with the result of the first time.
macro_rules! begin_write {
    ($server:expr, $tool:expr) => {{
        let contents = serde_json::json!([Self::ABOUT.name, $tool]);
        match $crate::tools::writes::write::Write::begin($server, $tool.request_id.clone(), contents).await? {
            $crate::tools::writes::write::Write::Repeat(result) => return Ok(result),
            $crate::tools::writes::write::Write::First(write) => write,
        }
    }};
}
pub(super) use begin_write;

impl<'a> Write<'a> {
    /// `contents` names the tool and all its arguments: the same id with other contents is refused.
    pub async fn begin(server: &'a Server, request: RequestId, contents: Value) -> Result<Self> {
        let books = server.writer().await?;
        Ok(match books.earlier_result(&request.0, &contents).await? {
            Some(result) => Self::Repeat(Output::Books(result)),
            None => Self::First(Box::new(FirstWrite { books, server, request, contents, made: None })),
        })
    }
}

impl FirstWrite<'_> {
    pub async fn take(&mut self, step: Step) -> Result<()> {
        let by_model = self.server.caller.role.model_access().is_some();
        self.made = Some(self.books.write_one(step, by_model).await?);
        Ok(())
    }

    pub async fn finish(self, mut result: Value) -> Result<Output> {
        if let Some(made) = &self.made {
            result["changeId"] = json!(made);
        }
        self.books.remember_result(&self.request.0, &self.contents, &result).await?;
        self.books.commit().await?;
        if let Some(made) = &self.made {
            composer::announce(self.server, made, None).await;
        }
        Ok(Output::Books(result))
    }
}
