//! The files that wait to be imported. They stay in the browser: each preview sends them again, so the
//! server keeps nothing, passwords included, until the person imports.

use gloo_net::http::Request;
use js_sys::Array;
use leptos::{prelude::*, task::spawn_local};
use lienzo_shared::{
    api::{
        importing::{Encoding, FileChoices, ImportProgress, Upload, UploadHead, UploadedFile},
        invoices::{InvoiceReceipt, Whose},
        receipt::{FileReceipt, Receipt, UploadEvent},
    },
    domain::books::{ImportId, ProfileId},
    limits, messages,
};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use crate::{
    api::{self, Failure},
    browser::{pause, property},
    controls::Toasts,
    shown_books::ShownBooks,
    streamed,
};

#[wasm_bindgen]
extern "C" {
    type Blob;
    #[wasm_bindgen(constructor)]
    fn new(parts: &Array) -> Blob;
}

messages! {
    too_large(name, limit): "«{name}» pasa del límite de {limit} MB. Descárgalo en periodos más cortos.",
        "“{name}” is past the limit of {limit} MB. Download it in shorter periods.";
}

async fn past_imports() -> Option<Vec<ImportId>> {
    Some(api::load_imports().await.ok()?.past.into_iter().map(|import| import.id).collect())
}

/// The import that the server stored although its reply was lost.
async fn stored_since(before: Option<Vec<ImportId>>) -> Option<ImportId> {
    let before = before?;
    pause(api::GRACE).await;
    past_imports().await?.into_iter().find(|id| !before.contains(id))
}

#[derive(Clone)]
struct Item {
    key: u32,
    file: SendWrapper<JsValue>,
    upload: UploadedFile,
    encoding: Option<Encoding>,
    report: Option<FileReceipt>,
    /// It is no statement, and is shown with the other invoices. Until the server says, its name decides.
    is_of_invoices: bool,
}

impl Item {
    fn account(&self) -> Option<String> {
        let named = self.upload.choices.account.clone().filter(|name| !name.trim().is_empty());
        named.or_else(|| self.report.as_ref()?.account.clone())
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum Work {
    #[default]
    Idle,
    Busy {
        is_storing: bool,
        progress: Option<ImportProgress>,
    },
    Failed(Failure),
}

/// It belongs to the whole app, so that files dropped on any page reach the import page.
#[derive(Clone, Copy, Default)]
pub struct Queue {
    items: RwSignal<Vec<Item>>,
    work: RwSignal<Work>,
    invoices: RwSignal<Option<InvoiceReceipt>>,
    whose: RwSignal<Whose>,
    /// Counts keys and requests. The answer to any request but the latest is dropped.
    serial: StoredValue<u32>,
}

impl Queue {
    pub fn of_page() -> Self {
        use_context().unwrap_or_default()
    }

    /// Those of the statements.
    pub fn keys(self) -> Vec<u32> {
        self.items.read().iter().filter(|item| !item.is_of_invoices).map(|item| item.key).collect()
    }

    pub fn is_empty(self) -> bool {
        self.items.read().is_empty()
    }

    pub fn invoice_files(self) -> usize {
        self.items.read().iter().filter(|item| item.is_of_invoices).count()
    }

    pub fn invoices(self) -> Option<InvoiceReceipt> {
        self.invoices.get()
    }

    pub fn say_whose(self, change: impl FnOnce(&mut Whose)) {
        self.whose.update(change);
        self.preview();
    }

    pub fn remove_invoices(self) {
        self.items.write().retain(|item| !item.is_of_invoices);
        self.forget_invoices();
    }

    fn forget_invoices(self) {
        self.invoices.set(None);
        self.say_whose(|whose| *whose = Whose::default());
    }

    pub fn work(self) -> Work {
        self.work.get()
    }

    pub fn is_storing(self) -> bool {
        matches!(self.work(), Work::Busy { is_storing: true, .. })
    }

    pub fn name(self, key: u32) -> String {
        self.item(key, |item| item.upload.name.clone())
    }

    pub fn choices(self, key: u32) -> FileChoices {
        self.item(key, |item| item.upload.choices.clone())
    }

    pub fn encoding(self, key: u32) -> Option<Encoding> {
        self.item(key, |item| item.encoding)
    }

    pub fn report(self, key: u32) -> Option<FileReceipt> {
        self.item(key, |item| item.report.clone())
    }

    /// The one that the person named, or else the one that was chosen for them.
    pub fn account(self, key: u32) -> Option<String> {
        self.item(key, Item::account)
    }

    pub fn has_question(self) -> bool {
        self.items
            .read()
            .iter()
            .any(|item| item.report.as_ref().is_some_and(|report| report.question().is_some()))
    }

    /// `None` while some file is unread, refused or waits for an answer.
    pub fn new_rows(self) -> Option<usize> {
        let rows = |item: &Item| {
            let report = item.report.as_ref().filter(|report| report.which_reading.is_none())?;
            let has_account = report.which_account.is_none() || item.account().is_some();
            Some(
                report
                    .outcome
                    .as_ref()
                    .ok()
                    .filter(|_| has_account)?
                    .iter()
                    .map(|each| each.imported)
                    .sum::<usize>(),
            )
        };
        let is_ready =
            self.invoice_files() == 0 || self.invoices.read().as_ref().is_some_and(|it| it.refusal.is_none());
        self.items
            .read()
            .iter()
            .filter(|item| !item.is_of_invoices)
            .map(rows)
            .sum::<Option<_>>()
            .filter(|_| is_ready)
    }

    /// Takes the browser's list of files.
    pub fn add(self, files: &JsValue, toasts: Toasts, lang: lienzo_shared::Lang) {
        if untrack(|| self.is_storing()) {
            return;
        }
        for file in Array::from(files) {
            // One that was found in a folder has its path there.
            let mut names = ["webkitRelativePath", "name"]
                .into_iter()
                .filter_map(|name| property(&file, name).as_string());
            let name = names.find(|name| !name.is_empty()).unwrap_or_default();
            let is_of_invoices =
                name.contains('/') || [".xml", ".zip"].iter().any(|end| name.to_lowercase().ends_with(end));
            let size_bytes = property(&file, "size").as_f64().unwrap_or_default() as usize;
            if size_bytes > limits::STATEMENT_BYTES {
                toasts.fail(too_large(lang, name, limits::STATEMENT_BYTES >> 20));
                continue;
            }
            let upload = UploadedFile { name, size_bytes, choices: FileChoices::default() };
            let item = Item {
                key: self.next_serial(),
                file: SendWrapper::new(file),
                upload,
                encoding: None,
                report: None,
                is_of_invoices,
            };
            self.items.write().push(item);
        }
        self.preview();
    }

    pub fn change(self, key: u32, change: impl FnOnce(&mut FileChoices)) {
        self.note(key, change);
        self.preview();
    }

    /// Without a new preview, for what is still being typed. An import that starts now has it.
    pub fn note(self, key: u32, change: impl FnOnce(&mut FileChoices)) {
        if let Some(item) = self.items.write().iter_mut().find(|item| item.key == key) {
            change(&mut item.upload.choices);
        }
    }

    pub fn set_encoding(self, key: u32, encoding: Option<Encoding>) {
        self.items
            .write()
            .iter_mut()
            .filter(|item| item.key == key)
            .for_each(|item| item.encoding = encoding);
        self.preview();
    }

    /// A bank locks all of a person's statements alike, so the password is tried on every locked file.
    pub fn unlock(self, password: &str) {
        let is_locked =
            |report: &FileReceipt| report.outcome.as_ref().is_err_and(|refusal| refusal.needs_password);
        for item in self.items.write().iter_mut().filter(|item| item.report.as_ref().is_some_and(is_locked)) {
            item.upload.choices.password = Some(password.to_owned());
        }
        self.preview();
    }

    pub fn remove(self, key: u32) {
        self.items.write().retain(|item| item.key != key);
        self.preview();
    }

    pub fn clear(self) {
        self.items.write().clear();
        self.forget_invoices();
    }

    pub fn preview(self) {
        // A field that is disabled by the import loses its focus, and reports a change.
        if !untrack(|| self.is_storing()) {
            self.send(true);
        }
    }

    pub fn import(self) {
        // It goes to the very accounts that the preview showed.
        self.items.write().iter_mut().for_each(|item| item.upload.choices.account = item.account());
        self.send(false);
    }

    fn item<T: Default>(self, key: u32, read: impl FnOnce(&Item) -> T) -> T {
        self.items.read().iter().find(|item| item.key == key).map(read).unwrap_or_default()
    }

    fn next_serial(self) -> u32 {
        self.serial.update_value(|serial| *serial += 1);
        self.serial.get_value()
    }

    fn send(self, dry_run: bool) {
        let (serial, items) = (self.next_serial(), self.items.get_untracked());
        if items.is_empty() {
            return self.work.set(Work::Idle);
        }
        let is_latest = move || self.serial.get_value() == serial;
        let busy = move |progress| self.work.set(Work::Busy { is_storing: !dry_run, progress });
        busy(None);
        let upload = Upload { dry_run, files: items.iter().map(|item| item.upload.clone()).collect() };
        let head = UploadHead {
            upload,
            encodings: items.iter().map(|item| item.encoding).collect(),
            whose: self.whose.get_untracked(),
        };
        let head = JsValue::from(serde_json::to_string(&head).unwrap_or_default() + "\n");
        let body = Blob::new(&[&head].into_iter().chain(items.iter().map(|item| &*item.file)).collect());
        let request =
            Request::post("/api/import").header("content-type", "application/octet-stream").body(body);
        spawn_local(async move {
            let before = if dry_run { None } else { past_imports().await };
            let take = |event| match event {
                UploadEvent::Progress(progress) => {
                    if is_latest() {
                        busy(Some(progress));
                    }
                    None
                }
                UploadEvent::Done(report) => Some(Ok(*report)),
                UploadEvent::Failed(reason) => Some(Err(Failure::Refused(reason))),
            };
            match streamed::send(request, take).await {
                _ if dry_run && !is_latest() => {}
                Ok(report) => self.receive(report),
                Err(failure) => match stored_since(before.filter(|_| failure.is_lost())).await {
                    Some(id) => ShownBooks::open(&ProfileId::me(), &format!("/import?done={id}")),
                    None => self.work.set(Work::Failed(failure)),
                },
            }
        });
    }

    fn receive(self, report: Receipt) {
        if let Some(id) = &report.id {
            let (repeated, paired, matched) =
                (report.sum(|each| each.duplicates), report.paired, report.matched);
            return ShownBooks::open(
                &ProfileId::me(),
                &format!("/import?done={id}&repeated={repeated}&paired={paired}&matched={matched}"),
            );
        }
        self.items.update(|items| {
            items.iter_mut().for_each(|item| item.is_of_invoices = false);
            for &place in report.invoices.iter().flat_map(|it| &it.places) {
                items.get_mut(place).into_iter().for_each(|item| item.is_of_invoices = true);
            }
            for (item, report) in items.iter_mut().filter(|item| !item.is_of_invoices).zip(report.files) {
                item.report = Some(report);
            }
        });
        self.invoices.set(report.invoices);
        self.work.set(Work::Idle);
    }
}
