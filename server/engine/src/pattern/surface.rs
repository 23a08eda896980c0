//! Where a pattern lies in a world, and the bounded world that its rule may ask for.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Edges, ErrorCode::BadPattern, Refusal, Size};

use super::Pattern;
use crate::grid::Grid;

/// Edges, and their shift.
type Border = (Edges, i16);

impl Pattern {
    /// The world that the rule's suffix asks for, such as `:T100,100` or `:P30,20`, with the
    /// pattern where Golly puts it.
    pub fn on_its_surface(&self) -> Result<Option<(Grid, Edges)>, Refusal> {
        let Some((size, (edges, _))) = self.surface()? else { return Ok(None) };
        Ok(Some((self.placed(size, self.corner_on(size))?, edges)))
    }

    /// The shift of that world's edges, if they have one.
    pub fn shift(&self) -> Option<i16> {
        self.surface().ok()?.map(|(_, (_, shift))| shift).filter(|shift| *shift != 0)
    }

    /// A grid of `size` with the pattern's box in its middle, unless that would cut cells off. If
    /// that is the size of its own surface, the pattern lies where it does there.
    pub fn centred_in(&self, size: Size) -> Result<Grid, Refusal> {
        if let Ok(Some((surface, _))) = self.surface()
            && surface == size
            && let Ok(grid) = self.placed(size, self.corner_on(size))
        {
            return Ok(grid);
        }
        let own = self.size();
        let margin = |outer: u32, inner: u32| (outer as i32 - inner as i32).div_euclid(2);
        self.placed(size, [margin(size.width, own.width), margin(size.height, own.height)])
    }

    /// Its cells for a world of this size and these edges. In an endless one, they lie where its file
    /// puts them, or else in the middle of that size.
    #[doc(hidden)]
    pub fn placed_in(&self, size: Size, edges: Edges) -> Result<Grid, Refusal> {
        if edges == Edges::Endless { self.on_endless_plane(size) } else { self.centred_in(size) }
    }

    pub(crate) fn on_endless_plane(&self, size: Size) -> Result<Grid, Refusal> {
        let margin = |outer: u32, inner: u32| (outer as i32 - inner as i32).div_euclid(2);
        let centred =
            [margin(size.width, self.size().width), margin(size.height, self.size().height)];
        let corner = self.meta.position.filter(|_| self.meta.surface.is_none()).unwrap_or(centred);
        let grid = self.grid.moved_into(Grid::endless(size), corner);
        if grid.occupied() == self.grid.occupied() {
            return Ok(grid);
        }
        Err(BadPattern.because(
            "The pattern's position puts some of its cells beyond an endless world's reach.",
        ))
    }

    /// The same cells in a box whose middle is that of their surface, if they have one. Whoever
    /// centres that box there puts them in their places.
    pub fn balanced_on_its_surface(&self) -> Option<Self> {
        let (grid, _) = self.on_its_surface().ok()??;
        let (surface, own) = (grid.size(), self.size());
        let margin = |start: i32, inner: u32, outer: u32| {
            start.min(outer as i32 - inner as i32 - start).max(0)
        };
        let [left, top] = self.corner_on(surface);
        let [x, y] =
            [margin(left, own.width, surface.width), margin(top, own.height, surface.height)];
        let size =
            Size { width: surface.width - 2 * x as u32, height: surface.height - 2 * y as u32 };
        let mut meta = self.meta.clone();
        meta.position = Some([x - surface.width as i32 / 2, y - surface.height as i32 / 2]);
        Some(Self { grid: grid.reframed(x, y, size), meta })
    }

    fn surface(&self) -> Result<Option<(Size, Border)>, Refusal> {
        let Some(text) = &self.meta.surface else { return Ok(None) };
        let refuse =
            |cause| BadPattern.because(format!("The surface {text:?} is not supported: {cause}."));
        let (size, (edges, shift)) = parse(text).ok_or_else(|| {
            refuse("write one such as :P30,20, :T30,20, :T30+5,20, :K30*,20, :C30,20 or :S30")
        })?;
        match (size.width, size.height) {
            (0, 0) => Ok(None),
            (0, _) | (_, 0) => Err(refuse("it is endless in one direction only")),
            _ => Ok(Some((size.checked(MAX_SIDE)?, (edges.checked(size)?, shift)))),
        }
    }

    /// Where Golly puts the top left of the box.
    fn corner_on(&self, surface: Size) -> [i32; 2] {
        let middle = |size: Size| [size.width as i32 / 2, size.height as i32 / 2];
        let centred = if self.meta.lacks_size { surface } else { self.size() };
        let [x, y] = self.meta.position.unwrap_or(middle(centred).map(|half| -half));
        let [left, top] = middle(surface);
        [left + x, top + y]
    }

    fn placed(&self, size: Size, [left, top]: [i32; 2]) -> Result<Grid, Refusal> {
        let (grid, own) = (self.grid.reframed(-left, -top, size), self.size());
        if grid.occupied() == self.grid.occupied() {
            return Ok(grid);
        }
        Err(BadPattern.because(if own.width <= size.width && own.height <= size.height {
            format!("The pattern's position puts some of its cells outside its {size} world.")
        } else {
            format!("The pattern is {own}, too big for a {size} world.")
        }))
    }
}

/// A side of a surface, such as `30*+1`: its length, whether it is twisted, and its shift.
fn side(text: &str) -> Option<(u32, bool, i32)> {
    let text = text.trim();
    let (length, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
    let (length, shift) = (length.parse::<u32>().ok()?, rest.strip_prefix('*').unwrap_or(rest));
    let shift = if shift.is_empty() { 0 } else { shift.parse::<i32>().ok()? };
    Some((length, rest.starts_with('*'), shift.checked_rem(length.try_into().ok()?).unwrap_or(0)))
}

fn parse(text: &str) -> Option<(Size, Border)> {
    let (kind, sides) = text.split_at_checked(1)?;
    let (top, sides) = match sides.split_once(',') {
        Some((top, sides)) => (side(top)?, side(sides)?),
        None => side(sides).map(|top| (top, (top.0, false, 0)))?,
    };
    let twist = |(length, _, shift): (u32, bool, i32)| i16::from(shift != 0 && length % 2 == 0);
    let edges = match (&*kind.to_ascii_uppercase(), top, sides) {
        ("P", (_, false, 0), (_, false, 0)) => (Edges::Dead, 0),
        ("T", (_, false, 0), (_, false, 0)) => (Edges::Wrap, 0),
        ("T", (_, false, by), (_, false, 0)) => (Edges::ShiftedTop, by.try_into().ok()?),
        ("T", (_, false, 0), (_, false, by)) => (Edges::ShiftedSides, by.try_into().ok()?),
        ("K", (_, true, _), (_, false, 0)) => (Edges::KleinTop, twist(top)),
        ("K", (_, false, 0), _) => (Edges::KleinSides, twist(sides)),
        ("C", (_, _, 0), (_, _, 0)) => (Edges::Cross, 0),
        ("S", (_, false, 0), (_, false, 0)) => (Edges::Sphere, 0),
        _ => return None,
    };
    Some((Size { width: top.0, height: sides.0 }, edges))
}
