//! What the pages for keeping the books ask for. They reach the books directly, as no tool may do this.

use futures::FutureExt;
use lienzo_analysis::{bills, budgets};
use lienzo_app::{Bookkeeper, Reply};
use lienzo_shared::api::{
    bookkeeping::{Edit, Edited, Section, Sheet},
    pages::{PageData, PageTopic},
    writes::{Write, Written},
};

use crate::Visit;

impl Bookkeeper for Visit {
    fn sheet(&self, section: Section) -> Reply<'_, Sheet> {
        self.stored(async move { self.books().await?.sheet(&section, self.lang).await }).boxed()
    }

    fn page(&self, topic: PageTopic) -> Reply<'_, PageData> {
        let read = async move {
            let books = self.books().await?;
            let mut page = books.page(&topic, self.lang).await?;
            match topic {
                PageTopic::Bills => page.more.bills = bills::each_once(&books).await?,
                PageTopic::Invoices { tab, search, page: number } => {
                    page.more.invoices = super::invoices::page(&books, tab, search, number, self.lang).await?
                }
                PageTopic::Section(Section::Budgets) => {
                    page.more.rollovers = budgets::rollovers(&books).await?
                }
                PageTopic::Alerts => {
                    page.more.alerts.channels = self.lienzo.channels.open_to(&books.profile.id)
                }
                _ => {}
            }
            Ok(page)
        };
        self.stored(read).boxed()
    }

    fn write(&self, request_id: String, write: Write) -> Reply<'_, Written> {
        let store = async move {
            let mut writer = self.writer().await?;
            let written = writer.write(&request_id, write).await?;
            writer.commit().await.map(|()| written)
        };
        self.stored(store).boxed()
    }

    fn apply(&self, edit: Edit) -> Reply<'_, Edited> {
        let store = async move {
            let mut writer = self.writer().await?;
            let edited = writer.apply(edit).await?;
            writer.commit().await.map(|()| edited)
        };
        self.stored(store).boxed()
    }
}
