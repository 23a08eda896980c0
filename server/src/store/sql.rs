//! Statements that read the same in SQLite and in PostgreSQL, so that each is written once.

use lifepool_protocol::{ErrorCode, Refusal};

/// A parameter, or a column of an answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Number(i64),
    /// PostgreSQL's text cannot hold a NUL.
    Text(String),
    Bytes(Vec<u8>),
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<bool> for Value {
    fn from(is_so: bool) -> Self {
        Self::Number(is_so.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<&[u8]> for Value {
    fn from(bytes: &[u8]) -> Self {
        Self::Bytes(bytes.into())
    }
}

/// SQL with a `?` for each value. The SQL is `'static`, so nobody's words can become part of it.
#[derive(Default)]
pub(crate) struct Statement {
    pub(super) text: String,
    pub(super) values: Vec<Value>,
}

impl Statement {
    pub(super) fn new(text: &'static str, values: impl IntoIterator<Item = Value>) -> Self {
        Self { text: text.into(), values: values.into_iter().collect() }
    }

    pub(super) fn append(&mut self, more: Self) {
        self.text.extend([" ", &more.text]);
        self.values.extend(more.values);
    }
}

macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Statement::new($text, [$($value.into()),*])
    };
}

pub(super) use sql;

/// Its columns are taken from left to right.
pub(crate) struct Row(pub(super) std::vec::IntoIter<Value>);

fn unexpected() -> Refusal {
    ErrorCode::Damaged.because("The database has a value of the wrong type.")
}

impl Row {
    pub(super) fn number(&mut self) -> Result<u64, Refusal> {
        match self.0.next() {
            Some(Value::Number(number)) => number.try_into().map_err(|_| unexpected()),
            _ => Err(unexpected()),
        }
    }

    pub(super) fn text(&mut self) -> Result<String, Refusal> {
        match self.0.next() {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(unexpected()),
        }
    }

    pub(super) fn bytes(&mut self) -> Result<Vec<u8>, Refusal> {
        self.bytes_or_null()?.ok_or_else(unexpected)
    }

    pub(super) fn bytes_or_null(&mut self) -> Result<Option<Vec<u8>>, Refusal> {
        match self.0.next() {
            Some(Value::Bytes(bytes)) => Ok(Some(bytes)),
            Some(Value::Null) => Ok(None),
            _ => Err(unexpected()),
        }
    }
}

/// A back end that runs such statements. Its calls block.
pub(crate) trait Sql: Send + Sync {
    fn has_table(&self, name: &str) -> Result<bool, Refusal>;

    fn select(&self, statement: Statement) -> Result<Vec<Row>, Refusal>;

    /// Runs them in one durable transaction, while no other `change` runs on any node. Gives the
    /// number of rows that each has changed.
    fn change(&self, statements: Vec<Statement>) -> Result<Vec<u64>, Refusal>;
}
