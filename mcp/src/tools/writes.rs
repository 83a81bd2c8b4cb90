//! What every write to the books shares: one locked transaction, and one result for each `requestId`.

use lienzo_ledger::Change;
use serde_json::Value;

use crate::{Server, access::Output, arguments::RequestId, failure::Result};

/// A write that has been asked for, and has the books locked.
pub(super) enum Write {
    /// It was made before, with this result.
    Repeat(Output),
    First(Box<FirstWrite>),
}

pub(super) struct FirstWrite {
    pub change: Change,
    request: RequestId,
    contents: Value,
}

impl Write {
    /// `contents` names the tool and all its arguments: the same id with other contents is refused.
    pub async fn begin(server: &Server, request: RequestId, contents: Value) -> Result<Self> {
        let change = server.change().await?;
        Ok(match change.earlier_result(&request.0, &contents).await? {
            Some(result) => Self::Repeat(Output::Books(result)),
            None => Self::First(Box::new(FirstWrite { change, request, contents })),
        })
    }
}

impl FirstWrite {
    pub async fn finish(self, result: Value) -> Result<Output> {
        self.change.remember_result(&self.request.0, &self.contents, &result).await?;
        self.change.commit().await?;
        Ok(Output::Books(result))
    }
}
