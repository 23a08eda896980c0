//! Areas of cells as shapes on the screen. Among hexagons, they slant.

use eframe::egui::epaint::Vertex;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, TextureId, pos2, vec2};
use lifepool_protocol::{Area, common::area};

use super::camera::{Camera, Cell, HEXAGON_ROW, cells_of, middle_of_cell, with_margin};

/// Smaller or more hexagons than this are drawn as slanted squares, which look much the same.
const SMALLEST_HEXAGON: f32 = 6.0;
const MOST_HEXAGONS: u64 = 10_000;

/// The corners of a whole texture, clockwise from the top left.
pub(super) const WHOLE_TEXTURE: [Pos2; 4] =
    [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];

pub(super) fn cell_count(cells: Area) -> u64 {
    u64::from(cells.width) * u64::from(cells.height)
}

pub(super) fn shows_hexagons(camera: Camera, cells: Area) -> bool {
    camera.is_hexagonal && camera.scale >= SMALLEST_HEXAGON && cell_count(cells) <= MOST_HEXAGONS
}

pub(super) fn quad(
    texture: TextureId,
    corners: [Pos2; 4],
    from: [Pos2; 4],
    color: Color32,
) -> Mesh {
    let mut mesh = Mesh::with_texture(texture);
    mesh.vertices.extend(corners.into_iter().zip(from).map(|(pos, uv)| Vertex { pos, uv, color }));
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    mesh
}

fn hexagon(camera: Camera, cell: Cell) -> [Pos2; 6] {
    let (middle, half) =
        (camera.to_screen(middle_of_cell(cell)), camera.scale / camera.ratio / 2.0);
    let tip = half / HEXAGON_ROW as f32;
    [(0.0, -1.0), (1.0, -0.5), (1.0, 0.5), (0.0, 1.0), (-1.0, 0.5), (-1.0, -0.5)]
        .map(|(x, y)| middle + vec2(x * half, y * tip))
}

/// The part that is on the screen, with its cut sides out of sight. The rest may be vast.
fn visible_part(painter: &Painter, camera: Camera, cells: Area) -> Option<Area> {
    area::overlap(cells, with_margin(camera.cells_in(painter.clip_rect().expand(4.0)), 1))
}

pub(crate) fn fill_cells(painter: &Painter, camera: Camera, cells: Area, color: Color32) {
    let Some(cells) = visible_part(painter, camera, cells) else { return };
    if !shows_hexagons(camera, cells) {
        let plain = [eframe::egui::epaint::WHITE_UV; 4];
        painter.add(quad(TextureId::default(), camera.corners(cells), plain, color));
        return;
    }
    let mut mesh = Mesh::default();
    for cell in cells_of(cells) {
        let first = mesh.vertices.len() as u32;
        hexagon(camera, cell).into_iter().for_each(|corner| mesh.colored_vertex(corner, color));
        (1..5).for_each(|at| mesh.add_triangle(first, first + at, first + at + 1));
    }
    painter.add(mesh);
}

/// Closed, and so far outside the cells that a line of this `width` just touches them.
fn outline(painter: &Painter, camera: Camera, cells: Area, width: f32) -> Vec<Pos2> {
    let Some(part) = visible_part(painter, camera, cells) else { return Vec::new() };
    let mut path = match cell_count(cells) {
        1 if camera.is_hexagonal => hexagon(camera, [cells.x, cells.y]).to_vec(),
        _ => {
            let tips = if camera.is_hexagonal { 0.15 * camera.scale / camera.ratio } else { 0.0 };
            let (out, slant) = (width / 2.0 + tips, if camera.is_hexagonal { 0.577 } else { 0.0 });
            let ways = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = camera.corners(part).into_iter().zip(ways);
            corners.map(|(corner, (x, y))| corner + vec2(x - slant * y, y) * out).collect()
        }
    };
    path.push(path[0]);
    path
}

pub(crate) fn draw_border(painter: &Painter, camera: Camera, cells: Area, stroke: Stroke) {
    let mut path = outline(painter, camera, cells, stroke.width);
    if path.pop().is_some() {
        painter.add(Shape::closed_line(path, stroke));
    }
}

pub(crate) fn draw_dashed_border(painter: &Painter, camera: Camera, cells: Area, stroke: Stroke) {
    let path = outline(painter, camera, cells, stroke.width);
    painter.extend(Shape::dashed_line(&path, stroke, 4.0 * stroke.width, 3.0 * stroke.width));
}
