//! Runs the statements that both back ends share.

use lifepool_protocol::Refusal;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use rusqlite::{ToSql, TransactionBehavior, params_from_iter};

use super::database::{Sqlite, lock, unreadable, unwritable};
use crate::store::sql::{Row, Sql, Statement, Value, sql};

impl ToSql for Value {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Null => parameter.assign_null(),
            Self::Number(number) => number.to_sql(parameter),
            Self::Text(text) => text.to_sql(parameter),
            Self::Bytes(bytes) => bytes.to_sql(parameter),
        }
    }
}

impl FromSql for Value {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Number(number),
            ValueRef::Blob(bytes) => bytes.into(),
            other => other.as_str()?.into(),
        })
    }
}

impl Sql for Sqlite {
    fn has_table(&self, name: &str) -> Result<bool, Refusal> {
        Ok(!self.select(sql!("SELECT name FROM sqlite_schema WHERE name = ?", name))?.is_empty())
    }

    fn select(&self, Statement { text, values }: Statement) -> Result<Vec<Row>, Refusal> {
        let reader = lock(&self.statement_reader);
        let rows = || -> rusqlite::Result<Vec<Row>> {
            let mut query = reader.prepare_cached(&text)?;
            let columns = query.column_count();
            let read = |row: &rusqlite::Row| {
                let values = (0..columns).map(|column| row.get(column));
                Ok(Row(values.collect::<Result<Vec<_>, _>>()?.into_iter()))
            };
            query.query_map(params_from_iter(&values), read)?.collect()
        };
        rows().map_err(unreadable)
    }

    fn change(&self, statements: Vec<Statement>) -> Result<Vec<u64>, Refusal> {
        let mut writer = lock(&self.writer);
        let mut write = || {
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let mut counts = Vec::new();
            for Statement { text, values } in &statements {
                let mut statement = transaction.prepare_cached(text)?;
                counts.push(statement.execute(params_from_iter(values))? as u64);
            }
            transaction.commit().map(|()| counts)
        };
        write().map_err(unwritable)
    }
}
