//! How much of the model each user has used today.

use super::User;
use crate::{Ledger, Result, db::sql};

impl Ledger {
    /// Counts one more question to the model, unless the user has put `most` today. Says whether it did.
    pub async fn take_model_question(&self, user: &User, most: u32) -> Result<bool> {
        let db = self.begin_write(&user.id).await?;
        let count = sql!(
            "INSERT INTO model_use (user_id, day, questions) VALUES (?, ?, 1)
             ON CONFLICT (user_id) DO UPDATE SET day = excluded.day,
                 questions = CASE WHEN model_use.day = excluded.day THEN model_use.questions + 1 ELSE 1 END
             WHERE model_use.day <> excluded.day OR model_use.questions < ?",
            user.id,
            self.today(),
            most,
        );
        let counted = db.run(count).await? == 1;
        db.commit().await.map(|()| counted)
    }

    /// Takes back a question that was counted, and that the model was not asked after all.
    pub async fn return_model_question(&self, user: &User) -> Result<()> {
        let db = self.begin_write(&user.id).await?;
        db.run(sql!(
            "UPDATE model_use SET questions = questions - 1 WHERE user_id = ? AND questions > 0",
            user.id
        ))
        .await?;
        db.commit().await
    }
}
