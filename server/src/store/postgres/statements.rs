//! Runs the statements that both back ends share.

use lifepool_protocol::Refusal;
use tokio_postgres::types::{ToSql, Type};

use super::database::{Postgres, unavailable, unwritable};
use super::params::{Param, params};
use super::pool::{IDLE_SECONDS, Outcome, SLOW, begin};
use crate::store::sql::{Row, Sql, Statement, Value, sql};

/// Makes changes take turns, as they do in SQLite. It is "Gall" in ASCII.
const CHANGE_LOCK: i64 = 0x4761_6c6c;

/// With `$1`, `$2` and so on for each `?`.
fn numbered(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index {
        0 => piece.to_owned(),
        _ => format!("${index}{piece}"),
    };
    text.split('?').enumerate().map(piece).collect()
}

fn typed(values: &[Value]) -> Vec<(&(dyn ToSql + Sync), Type)> {
    let typed = values.iter().map(|value| match value {
        Value::Null => (&None::<i64> as _, Type::INT8),
        Value::Number(number) => number.typed(),
        Value::Text(text) => text.typed(),
        Value::Bytes(bytes) => (bytes as _, Type::BYTEA),
    });
    typed.collect()
}

fn read(row: &tokio_postgres::Row) -> Outcome<Row> {
    let mut values = Vec::new();
    for (index, column) in row.columns().iter().enumerate() {
        let value = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Value::Number),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Value::Bytes),
            _ => row.try_get::<_, Option<_>>(index)?.map(Value::Text),
        };
        values.push(value.unwrap_or(Value::Null));
    }
    Ok(Row(values.into_iter()))
}

impl Sql for Postgres {
    fn has_table(&self, name: &str) -> Result<bool, Refusal> {
        let find =
            sql!("SELECT FROM pg_tables WHERE schemaname = current_schema AND tablename = ?", name);
        Ok(!self.select(find)?.is_empty())
    }

    fn select(&self, Statement { text, values }: Statement) -> Result<Vec<Row>, Refusal> {
        let rows = self.pool.run(SLOW, async |client| {
            client.query_typed(&numbered(&text), &typed(&values)).await?.iter().map(read).collect()
        });
        rows.map_err(unavailable)
    }

    fn change(&self, statements: Vec<Statement>) -> Result<Vec<u64>, Refusal> {
        let counts = self.pool.run(SLOW, async |client| {
            let (transaction, mut counts) = (begin(client, IDLE_SECONDS).await?, Vec::new());
            transaction
                .execute_typed("SELECT pg_advisory_xact_lock($1)", params![CHANGE_LOCK])
                .await?;
            for Statement { text, values } in &statements {
                counts.push(transaction.execute_typed(&numbered(text), &typed(values)).await?);
            }
            Ok(transaction.commit().await.map(|()| counts)?)
        });
        counts.map_err(unwritable)
    }
}
