//! Classes: making one, and who may find it. `docs/teachers.md` describes them.

mod codes;
mod joining;
mod results;

use std::sync::Arc;

use bytes::Bytes;
use lifepool_engine::read_record;
use lifepool_protocol::limits::{CLASS_CODE_LENGTH, MAX_WORLD_NAME};
use lifepool_protocol::{Assignment, CreatedClass, ErrorCode, NewAssignment, Refusal, encode};
use serde::{Deserialize, Serialize};

use super::queries::Queries;
use super::worlds::Worlds;
use crate::access::{self, Caller, KeyDigest};
use crate::config::{Config, limit_note};
use crate::content::frozen_world::FrozenWorld;
use crate::content::settings::{Settings, checked_description};
use crate::limits::{Allowance, Resource};
use crate::store::{ClassRow, ClassStore, PupilRow};
use crate::util::{names, unix_time};
pub(crate) use results::to_csv;

pub(crate) struct Classes {
    config: Arc<Config>,
    queries: Queries<ClassStore>,
}

/// Nodes of other versions read it, so fields are only added.
#[derive(Serialize, Deserialize)]
struct Details {
    title: String,
    task: String,
    is_challenge: bool,
    teacher: KeyDigest,
}

/// A class as it was when it was read.
pub(crate) struct Class {
    row: ClassRow,
    details: Details,
    pub(crate) pupils: Vec<PupilRow>,
}

/// An assignment that is ready to be stored, and its teacher's key.
pub(crate) struct NewClass {
    details: Bytes,
    content: Bytes,
    key: String,
}

fn no_such_class() -> Refusal {
    ErrorCode::NotFound.because("No class has that code. Look at it again, or ask your teacher.")
}

impl NewClass {
    /// For a large world this takes a while.
    pub(crate) fn new(
        request: &NewAssignment,
        settings: &Settings,
        world: &FrozenWorld,
    ) -> Result<Self, Refusal> {
        let title = request.title.as_deref().unwrap_or(&settings.name);
        let key = access::new_key()?;
        let details = Details {
            title: names::one_line("A title", title, MAX_WORLD_NAME)?,
            task: checked_description(request.task.as_deref().unwrap_or(&settings.description))?,
            is_challenge: world.challenge.is_some(),
            teacher: KeyDigest::of(&key),
        };
        Ok(Self { details: encode(&details), content: encode(world), key })
    }
}

impl Class {
    pub(crate) fn code(&self) -> &str {
        &self.row.code
    }

    fn is_taught_by(&self, caller: &Caller) -> bool {
        caller.is_admin || caller.holds(self.details.teacher)
    }

    pub(crate) fn describe(&self, caller: &Caller) -> Assignment {
        let own = self.joined_by(caller).map(|it| it.pupil.name.clone());
        Assignment::builder()
            .code(self.code())
            .title(&self.details.title)
            .task(&self.details.task)
            .challenge(self.details.is_challenge)
            .frozen(self.row.is_frozen)
            .joined_as(own.collect())
            .build()
    }
}

impl Classes {
    pub(super) fn new(store: ClassStore, config: Arc<Config>) -> Self {
        Self { config, queries: Queries::new(store) }
    }

    pub(crate) async fn add(
        &self,
        new: NewClass,
        caller: &Caller,
    ) -> Result<CreatedClass, Refusal> {
        let (limits, NewClass { details, content, key }) = (&self.config.limits, new);
        if content.len() as u64 > u64::from(limits.max_assignment_kib) << 10 {
            let limit = limit_note("max-assignment-kib", limits.max_assignment_kib);
            let message = format!("This world is too large for an assignment {limit}.");
            return Err(ErrorCode::TooLarge.because(message));
        }
        let most = u64::from(limits.max_classes);
        let most_own = caller.limited_address.map_or(most, |_| limits.classes_per_address.into());
        let address = Some(caller.network).filter(|_| !caller.is_admin);
        let code = codes::new_code(CLASS_CODE_LENGTH)?;
        let created = CreatedClass::builder().code(&code).key(key).build();
        let add = move |store: &ClassStore| {
            let is_added = store.add(&code, address, [&details, &content], [most, most_own])?;
            Ok((is_added, store.count()?))
        };
        let (whose, limit) = match self.queries.run(&caller.allowance, add).await? {
            (true, _) => return Ok(created),
            (_, all) if all >= most => {
                ("This server", limit_note("max-classes", limits.max_classes))
            }
            _ => ("Your network", limit_note("classes-per-address", limits.classes_per_address)),
        };
        let message = format!("{whose} has too many classes. Delete one first {limit}.");
        Err(ErrorCode::Full.because(message))
    }

    async fn read(&self, code: String, allowance: &Allowance) -> Result<Option<Class>, Refusal> {
        let read = move |store: &ClassStore| Ok((store.find(&code)?, store.pupils(&code)?));
        let (Some(row), pupils) = self.queries.run(allowance, read).await? else { return Ok(None) };
        Ok(Some(Class { details: read_record("This class", Some(&row.details))?, row, pupils }))
    }

    /// After too many wrong codes a right one is refused in the same way, or guessing could go on.
    /// That spares the class's teacher, and the pupils who have joined it.
    pub(crate) async fn find(&self, typed: &str, caller: &Caller) -> Result<Class, Refusal> {
        let code = codes::read_code("A class's code", typed, CLASS_CODE_LENGTH)?;
        let Some(class) = self.read(code, &caller.allowance).await? else {
            caller.allowance.take(Resource::WrongCodes, 1)?;
            return Err(no_such_class());
        };
        if !class.is_taught_by(caller) && class.joined_by(caller).next().is_none() {
            caller.allowance.check(Resource::WrongCodes)?;
        }
        Ok(class)
    }

    pub(crate) async fn find_as_teacher(
        &self,
        typed: &str,
        caller: &Caller,
    ) -> Result<Class, Refusal> {
        let message = "This takes the teacher's link, which making the assignment gave.";
        let class = Some(self.find(typed, caller).await?).filter(|it| it.is_taught_by(caller));
        class.ok_or_else(|| ErrorCode::Unauthorized.because(message))
    }

    /// Gives the class as it is then. Whoever joins later finds it so.
    pub(crate) async fn set_frozen(
        &self,
        class: Class,
        is_frozen: bool,
        caller: &Caller,
    ) -> Result<Class, Refusal> {
        let code = class.row.code.clone();
        self.queries
            .run(&caller.allowance, move |store| store.set_frozen(&code, is_frozen))
            .await?;
        self.read(class.row.code, &caller.allowance).await?.ok_or_else(no_such_class)
    }

    /// Gives the class as it is then. Nobody joins later.
    pub(crate) async fn close(&self, class: Class, caller: &Caller) -> Result<Class, Refusal> {
        let code = class.row.code.clone();
        self.queries.run(&caller.allowance, move |store| store.close(&code)).await?;
        self.read(class.row.code, &caller.allowance).await?.ok_or_else(no_such_class)
    }

    /// Once its worlds are deleted.
    pub(crate) async fn remove(&self, class: Class) -> Result<(), Refusal> {
        self.queries.run(&Allowance::default(), move |store| store.remove(class.code())).await
    }

    /// Once their world is deleted.
    pub(crate) async fn remove_pupil(&self, class: Class, id: String) -> Result<(), Refusal> {
        self.queries
            .run(&Allowance::default(), move |store| store.remove_pupil(class.code(), &id))
            .await
    }

    /// A class expires as a world does, but not while any of its copies is left.
    pub(super) async fn delete_expired(&self, worlds: &Worlds) -> Result<(), Refusal> {
        let Some(lifetime) = self.config.expire_after else { return Ok(()) };
        let (free, expiry) = (Allowance::default(), unix_time().saturating_sub(lifetime.as_secs()));
        for code in self.queries.run(&free, move |store| store.unused_since(expiry)).await? {
            let (own, mut has_copies) = (code.clone(), false);
            for pupil in self.queries.run(&free, move |store| store.pupils(&own)).await? {
                has_copies = has_copies || !matches!(worlds.keys(&pupil.world).await, Ok(None));
            }
            let settle = if has_copies { ClassStore::note_use } else { ClassStore::remove };
            self.queries.run(&free, move |store| settle(store, &code)).await?;
        }
        Ok(())
    }
}
