//! What a form sends. It carries a request id, so that sending it again after a lost reply changes nothing.

use futures::future::BoxFuture;
use lienzo_shared::{
    api::{
        bookkeeping::Edit,
        writes::{Write, Written},
    },
    limits,
};
use serde_json::Value;

use crate::{BooksWriter, Error, Result, Violation, error::require, secrets};

impl BooksWriter {
    /// Makes one write and audits it. After a refusal the change must be dropped, not committed.
    pub fn write<'a>(&'a mut self, request_id: &'a str, write: Write) -> BoxFuture<'a, Result<Written>> {
        Box::pin(async move {
            let most = limits::ID_CHARS;
            require((1..=most).contains(&request_id.len()), Violation::RequestId { most })?;
            // Even the digest of a PIN would give it away.
            let contents = match &write {
                Write::Edit(Edit::SetPin(_)) => Value::Null,
                write => secrets::digest(&serde_json::to_string(write)?).into(),
            };
            let request_id = format!("form:{request_id}");
            match self.earlier_result(&request_id, &contents).await {
                Ok(Some(result)) => return Ok(serde_json::from_value(result)?),
                Ok(None) => {}
                Err(Error::RequestReused) => return Err(Violation::SavedBefore.into()),
                Err(error) => return Err(error),
            }
            let written = self.carry_out(write).await?;
            self.remember_result(&request_id, &contents, &serde_json::to_value(&written)?).await?;
            Ok(written)
        })
    }

    async fn carry_out(&mut self, write: Write) -> Result<Written> {
        match write {
            Write::Edit(edit) => return self.apply(edit).await.map(Written::from),
            Write::Bulk { rows, give, untag } => return self.edit_many(rows, give, &untag).await,
            Write::SortWaiting { group, category, remember } => {
                return self.sort_waiting(&group, &category, remember).await;
            }
            Write::RenamePayees { keys, name } => return self.rename_payees(keys, &name).await,
            Write::SortAgain { revision, except, renames } => {
                return self.sort_again(revision, &except, renames).await;
            }
            Write::KeepOldSorting => self.keep_old_sorting().await?,
            Write::Undo(id) => return self.undo_bulk_edit(&id).await,
            Write::SaveRule { rule, apply } => {
                let id = self.save_rule(rule).await?;
                if apply {
                    return self.apply_rule(&id).await;
                }
            }
            Write::MoveRule { id, to } => self.move_rule(&id, to as usize).await?,
            Write::DeleteRule(id) => self.remove_rule(&id).await?,
            Write::SaveAsset(asset) => self.save_asset(asset).await?,
            Write::DeleteAsset(id) => self.delete_asset(&id).await?,
            Write::SetCardCycle { account, cycle } => self.set_card_cycle(&account, cycle).await?,
            Write::SaveLoan { loan, account } => self.save_loan(loan, account).await?,
            Write::SetBudget { context, category, monthly, revision, rollover } => {
                self.add_or_change_budget(context, &category, monthly, revision).await?;
                self.set_rollover(context, &category, rollover).await?;
            }
            Write::SaveBill(bill) => self.save_bill(bill).await?,
            Write::DeleteBill(key) => self.delete_bill(&key).await?,
            Write::Dismiss { item, dismissed } => self.dismiss(&item.parse()?, dismissed).await?,
            Write::PauseWatch { id, paused } => self.pause_watch(&id, paused).await?,
            Write::DeleteWatch(id) => self.delete_watch(&id).await?,
            Write::SetAlertChoices(choices) => self.set_alert_choices(choices).await?,
            Write::MatchInvoices { pair, matched } => self.decide_match(pair, matched).await?,
            Write::MarkInvoice { uuid, is_private } => self.mark_invoice(&uuid, is_private).await?,
            Write::SetRegime(regime) => self.set_regime(regime).await?,
        }
        Ok(Written::default())
    }
}
