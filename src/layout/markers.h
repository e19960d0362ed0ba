// What opens a list item, a numbered heading or a caption, judged from the wording alone.
#pragma once

#include <string_view>

#include "model/document.h"

namespace bifolio::layout {

bool is_bullet(char32_t c);
bool is_tick(char32_t c);  // A bullet that says yes or no, such as a check box.

// The bullet or number, such as "•", "3.", "(b)" or "[12]", at the start of the text; empty if there is none.
std::string_view list_marker(std::string_view text);

// The depth of a section number in Chinese numerals, as in "第二章" and "一、". 0 if the text opens with
// none.
int chinese_depth(std::string_view text);

// The depth of the section number that opens the text: 1 for "2", "IV." and "Chapter 3", 3 for "2.1.4". 0 if
// there is none.
int section_depth(std::string_view text);

// Whether the text is only a label such as "Chapter 3", which the title follows on another line.
bool is_division_label(std::string_view text);

// Titles that any document may have, such as "Abstract" and "References", and those of a list of contents.
bool is_stock_title(std::string_view text);
bool is_contents_title(std::string_view text);

// Whether the text opens like "Figure 3:" or "Table II".
bool opens_caption(std::string_view text);

bool captions_table(std::string_view caption);
bool is_caption_label(std::string_view text);  // It is no more than that.

// The value of a number in Roman numerals of one case, or 0.
int roman_value(std::string_view text);

// The block's text with its marker before it.
std::string marked_text(const Block& block);

// Moves the first `length` bytes of a block's text into its marker, or the marker back into the text.
void take_marker(Block& block, std::size_t length);
void restore_marker(Block& block);

}  // namespace bifolio::layout
