//! Reads run-length encoded patterns, with two states or more.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{ErrorCode::BadPattern, Refusal, Size};

use super::Pattern;
use crate::canvas::Canvas;
use crate::grid::Grid;
use crate::rules::Ruleset;
use crate::species::MAX_SPECIES;

#[derive(Default)]
struct Header {
    size: Size,
    rule: Option<String>,
    surface: Option<String>,
}

pub(super) fn read(text: &str, rules: Option<&Ruleset>, max_side: u32) -> Result<Pattern, Refusal> {
    let at_line = |number: usize| {
        move |cause: String| BadPattern.because(format!("Line {number} of the pattern: {cause}."))
    };
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .peekable();
    if lines.peek().is_none() {
        return Err(BadPattern.because("There is no pattern in the file."));
    }
    let header = match lines.next_if(|(_, line)| line.starts_with(['x', 'X']) && line.contains('='))
    {
        Some((number, line)) => Header::parse(line).map_err(at_line(number))?,
        None => Header::default(),
    };

    let named = header.rule.as_deref().map(Ruleset::parse);
    let two_states = |rules: &Ruleset| rules.palette().species.len() == 2;
    let max_side = max_side.min(MAX_SIDE);
    let mut grid = Grid::new(Size { width: max_side, height: max_side });
    let mut body = Body {
        canvas: Canvas::over(&mut grid),
        two_states: named
            .map_or(rules.is_none_or(two_states), |named| named.as_ref().is_ok_and(two_states)),
        max_side,
        x: 0,
        y: 0,
        count: None,
        used: header.size,
    };
    for (number, line) in lines {
        if body.read(line).map_err(at_line(number))? {
            break;
        }
    }
    let size = Size { width: body.used.width.max(1), height: body.used.height.max(1) };
    body.canvas.finish();
    Ok(Pattern { grid: grid.reframed(0, 0, size), rule: header.rule, surface: header.surface })
}

impl Header {
    fn parse(line: &str) -> Result<Self, String> {
        let mut header = Self::default();
        let mut fields = line.split(',').peekable();
        while let Some(field) = fields.next() {
            let Some((key, value)) = field.split_once('=') else { continue };
            let value = value.trim();
            // The declared size is only a hint, and one that no world has is no use.
            let side = || match value.parse::<u64>() {
                Ok(side) => Ok(if side > MAX_SIDE.into() { 0 } else { side as u32 }),
                Err(_) => Err(format!("the size {value:?} is not a whole number")),
            };
            match key.trim().to_ascii_lowercase().as_str() {
                "x" => header.size.width = side()?,
                "y" => header.size.height = side()?,
                "rule" => {
                    let mut value = value.to_owned();
                    while let Some(more) =
                        fields.next_if(|more| !more.contains('=') && !more.is_empty())
                    {
                        value = format!("{value},{more}");
                    }
                    let (rule, surface) = value.split_once(':').unwrap_or((&value, ""));
                    let given = |text: &str| Some(text.trim().to_owned()).filter(|t| !t.is_empty());
                    (header.rule, header.surface) = (given(rule), given(surface));
                }
                _ => {}
            }
        }
        Ok(header)
    }
}

struct Body<'a> {
    canvas: Canvas<'a>,
    two_states: bool,
    max_side: u32,
    x: u32,
    y: u32,
    /// Outlives a line, since mail programs break lines inside a count.
    count: Option<u32>,
    used: Size,
}

impl Body<'_> {
    /// Returns whether the pattern ended in this line.
    fn read(&mut self, line: &str) -> Result<bool, String> {
        for symbol in line.chars() {
            match symbol {
                '0'..='9' => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add(symbol as u32 - '0' as u32));
                }
                'b' | '.' => self.run(0)?,
                'o' | 'x' | 'y' => self.run(1)?,
                'B' if self.two_states => self.run(0)?,
                'O' if self.two_states => self.run(1)?,
                'A'..='X' => self.run(symbol as u8 - b'A' + 1)?,
                '$' => {
                    (self.x, self.y) = (0, self.y.saturating_add(self.count.take().unwrap_or(1)))
                }
                '!' => return Ok(true),
                _ if symbol.is_whitespace() => {}
                _ => return Err(format!("{symbol:?} has no meaning in RLE")),
            }
        }
        Ok(false)
    }

    fn run(&mut self, state: u8) -> Result<(), String> {
        let length = self.count.take().unwrap_or(1);
        let (start, end) = (self.x, self.x.saturating_add(length));
        self.x = end;
        if state == 0 {
            return Ok(());
        }
        if usize::from(state) >= MAX_SPECIES {
            return Err(format!(
                "there is a cell in state {state}, and the most is {}",
                MAX_SPECIES - 1
            ));
        }
        if end > self.max_side || self.y >= self.max_side {
            return Err(format!(
                "it grows past {} cells, the longest side of a world",
                self.max_side
            ));
        }
        self.canvas.fill(start as i32, self.y as i32, length, state);
        self.used =
            Size { width: self.used.width.max(end), height: self.used.height.max(self.y + 1) };
        Ok(())
    }
}
