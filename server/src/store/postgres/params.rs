//! Values for statements, each with its SQL type.
//!
//! With the types given, a statement needs no preparing. A pooler such as PgBouncer may hand each
//! transaction to another connection, where a prepared statement would be missing.

use std::net::IpAddr;

use tokio_postgres::types::{ToSql, Type};

pub(super) type Params<'a> = [(&'a (dyn ToSql + Sync), Type)];

pub(super) trait Param: ToSql + Sync + Sized {
    const TYPE: Type;

    fn typed(&self) -> (&(dyn ToSql + Sync), Type) {
        (self, Self::TYPE)
    }
}

macro_rules! types {
    ($($rust:ty => $sql:ident,)*) => { $(impl Param for $rust { const TYPE: Type = Type::$sql; })* };
}

types! {
    bool => BOOL,
    i16 => INT2,
    i32 => INT4,
    i64 => INT8,
    Option<i64> => INT8,
    f64 => FLOAT8,
    &str => TEXT,
    String => TEXT,
    &[u8] => BYTEA,
    Option<IpAddr> => INET,
    Vec<bool> => BOOL_ARRAY,
    Vec<Option<IpAddr>> => INET_ARRAY,
    Vec<i32> => INT4_ARRAY,
    Vec<i16> => INT2_ARRAY,
    Vec<i64> => INT8_ARRAY,
    Vec<&str> => TEXT_ARRAY,
    Vec<String> => TEXT_ARRAY,
    Vec<&[u8]> => BYTEA_ARRAY,
}

/// `$1`, `$2` and so on.
macro_rules! params {
    ($($value:expr),* $(,)?) => { &[$($crate::store::postgres::params::Param::typed(&$value)),*] };
}

pub(super) use params;
