#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "office/ooxml/xml.h"

namespace bifolio::office {

// The fields that are open at a point in the text. A field is an instruction, which is not shown, then its
// last result, which is. Marks in the runs begin, divide and end it, perhaps paragraphs apart.
class Fields {
 public:
  // With masking, a field that numbers pages shows `kPageNumber` in place of its result.
  explicit Fields(bool masks_page_numbers = false) : masks_page_numbers_(masks_page_numbers) {}
  bool masks_page_numbers() const { return masks_page_numbers_; }
  bool masks(std::string_view instruction) const;

  // Takes a `fldChar`. Returns what a field that ends here shows without having stored it.
  std::string mark(Node character);
  void add_instruction(std::string_view text);
  // An instruction hides no text beyond its paragraph, so one that was never closed cannot hide all the rest.
  void end_paragraph();

  // Whether text at this point is shown. Inside an instruction it is not.
  bool admits(std::string_view text);
  std::string link() const { return open_.empty() ? "" : open_.back().link; }

 private:
  struct Field {
    Node form;
    std::string instruction, link;
    bool has_result = false, has_text = false;
  };
  bool masks_page_numbers_;
  std::vector<Field> open_;
  int instructions_ = 0;  // Open fields that have not reached their result.
};

// Where a HYPERLINK instruction leads outside the document; otherwise empty.
std::string link_in(std::string_view instruction);

}  // namespace bifolio::office
