#pragma once

#include <vector>

#include "pdf/catalog.h"
#include "pdf/glyphs.h"

namespace bifolio::pdf {

// Spells the ligatures that only their glyph names tell, such as f_i and T_h, which PDFium does not know.
void spell_named_ligatures(std::vector<Glyph>& glyphs, const Scene& scene, int page, Catalog& catalog);

}  // namespace bifolio::pdf
