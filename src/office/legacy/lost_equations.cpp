#include "office/legacy/lost_equations.h"

#include <algorithm>

#include "office/ooxml/archive.h"

namespace bifolio::office {
namespace {

// As OpenDocument, its flat form, RTF and the binary formats each mark one.
bool has_equations(std::string_view bytes) {
  if (bytes.starts_with("PK")) {
    Archive archive(bytes);
    return archive.has("META-INF/manifest.xml") &&
           archive.read("META-INF/manifest.xml").contains("opendocument.formula");
  }
  return bytes.contains("</math>") || bytes.contains("\\moMath") || bytes.contains("Equation.3");
}

bool has_math(const Text& text) {
  return std::ranges::any_of(text.spans, [](const StyledSpan& span) { return span.style.math; });
}

}  // namespace

void note_lost_equations(std::string_view original, Document& converted) {
  for (const Page& page : converted.pages)
    for (const Block& block : page.blocks)
      if (has_math(block.text) || std::ranges::any_of(block.table.cells, has_math, &Cell::text)) return;
  if (has_equations(original))
    converted.notices.push_back({Notice::Kind::doubtful,
                                 "The file's equations did not survive its conversion, as happens without "
                                 "LibreOffice Math. They are missing, or given as bare characters."});
}

}  // namespace bifolio::office
