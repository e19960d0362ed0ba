#include "office/word/notes.h"

#include <algorithm>
#include <utility>

#include "model/unicode.h"
#include "office/counter.h"
#include "office/word/story.h"

namespace bifolio::office {
namespace {

constexpr int kDeepestNote = 2;

bool is_endnote(Node reference) { return reference.name() == "endnoteReference"; }

}  // namespace

Notes::Collection::Collection(const Part& document, std::string_view type)
    : part(document.by_type(type)), xml(part.xml()) {
  for (const Node note : xml.root().children()) unread.emplace(note.token("id"), note);
}

Pieces Notes::Collection::read(Node reference, BlockKind kind, const Story& from) {
  const auto note = unread.extract(reference.token("id"));
  if (!note || from.note_depth >= kDeepestNote) return {};
  from.file.revisions.count_in(note.mapped());
  Story story{.file = from.file, .part = part, .note_depth = from.note_depth + 1};
  Pieces asides;
  Pieces pieces{from.file.draft.piece(kind, flatten(read_blocks(note.mapped(), story), asides))};
  pieces[0].block.description = note.mapped().string("author");
  if (pieces[0].block.text.empty()) pieces.clear();
  append(pieces, std::move(asides));
  return pieces;
}

Notes::Notes(const Part& document)
    : footnotes_(document, "footnotes"), endnotes_(document, "endnotes"), comments_(document, "comments") {}

void Notes::start_section(Node properties) {
  footnotes_.rules = properties["footnotePr"];
  endnotes_.rules = properties["endnotePr"];
  for (Collection* notes : {&footnotes_, &endnotes_})
    if (notes->rules["numRestart"].token() == "eachSect") notes->count = 0;
}

std::string Notes::label(Node reference, int page) {
  if (has_own_mark(reference)) return reference.next().otherwise(reference.parent().next()["t"]).text();
  Collection& notes = is_endnote(reference) ? endnotes_ : footnotes_;
  if (std::exchange(notes.page, page) != page && notes.rules["numRestart"].token() == "eachPage")
    notes.count = 0;
  const int start = std::min(notes.rules["numStart"].integer().value_or(1), kHighestStart);
  const std::string_view format = notes.rules["numFmt"].token();
  return show_counter(start + notes.count++, format.empty() && is_endnote(reference) ? "lowerRoman" : format);
}

Pieces Notes::note(Node reference, const std::string& label, const Story& from) {
  Pieces pieces = (is_endnote(reference) ? endnotes_ : footnotes_).read(reference, BlockKind::footnote, from);
  if (!pieces.empty() && pieces[0].block.kind == BlockKind::footnote) {
    Block& block = pieces[0].block;
    block.marker = trimmed(label);
    if (has_own_mark(reference) && block.text.plain.starts_with(block.marker))
      block.text = block.text.slice(block.marker.size(), block.text.plain.size()).trimmed();
  }
  if (!is_endnote(reference)) return pieces;
  append(kept_, std::move(pieces));
  return {};
}

Pieces Notes::comment(Node reference, const Story& from) {
  return comments_.read(reference, BlockKind::comment, from);
}

}  // namespace bifolio::office
