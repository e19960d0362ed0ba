#pragma once

#include "layout/paragraphs/leading.h"

namespace bifolio::layout {

// The place between two lines of one size that have no extra space between them.
struct Joint {
  const LineFacts& first;  // Of the paragraph so far.
  const LineFacts& above;
  const LineFacts& below;
  const LineFacts* after = nullptr;  // The line under `below`.
  Box column;                        // Its right is the margin at which these lines wrap.
  const Leading& leading;
};

bool starts_paragraph(const Joint& joint);

// "Chapter 3" and the title below it are one heading, whatever their sizes.
bool opens_chapter(const LineFacts& label, const LineFacts& title);

}  // namespace bifolio::layout
