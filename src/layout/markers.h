// What opens a list item, a numbered heading or a caption, judged from the wording alone.
#pragma once

#include <string_view>

#include "model/document.h"

namespace bifolio::layout {

bool is_bullet(char32_t c);
bool is_tick(char32_t c);  // A bullet that says yes or no, such as a check box.

// Ticks and crosses open list items too, but in a table they are values.
bool is_plain_bullet(std::string_view word);
// "1.", "(a)", "[12]", "2.1", "7" and bullets.
bool is_item_label(std::string_view word);

// The bullet or number, such as "•", "3.", "(b)" or "[12]", at the start of the text; empty if there is none.
std::string_view list_marker(std::string_view text);

// The depth of a section number in Chinese numerals, as in "第二章" and "一、". 0 if the text opens with
// none.
int chinese_depth(std::string_view text);

// The depth of the section number that opens the text: 1 for "2", "IV." and "Chapter 3", 3 for "2.1.4". 0 if
// there is none.
int section_depth(std::string_view text);

// Whether the text opens like "Chapter 3" or "Item 1A".
bool opens_division(std::string_view text);

// Whether the text is only a label such as "Chapter 3", which the title follows on another line.
bool is_division_label(std::string_view text);

// Titles that any document may have, such as "Abstract" and "References", and those of a list of contents.
bool is_stock_title(std::string_view text);
bool is_contents_title(std::string_view text);

enum class Caption : std::uint8_t { none, table, figure, listing };

// What the text is the caption of, if it opens like "Figure 3:" or "Table II".
Caption caption_of(std::string_view text);
inline bool opens_caption(std::string_view text) { return caption_of(text) != Caption::none; }
bool is_caption_label(std::string_view text);  // It is no more than that.

// The value of a number in Roman numerals of one case, or 0.
int roman_value(std::string_view text);

// Until layout ends, a block's marker is also the start of its text, unless it is drawn. This is the rest.
std::string_view unmarked_text(const Block& block);
// Whether the block's marker is a bullet that says nothing, as a number or a tick would.
bool is_bulleted(const Block& block);
// Removes the first `length` bytes of a block's text, and the spaces after them.
void drop_opening(Block& block, std::size_t length);

}  // namespace bifolio::layout
