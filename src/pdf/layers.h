// Optional content, as it stands when a document is opened.
#pragma once

#include <unordered_map>

#include "pdf/objects.h"

namespace bifolio::pdf {

class Layers {
 public:
  explicit Layers(const Object& catalog);

  bool exist() const { return exist_; }
  // Whether the /OC entry of an annotation or of a form switches it off.
  bool hide(const Object& owner) const;
  // Whether they hide a form among these resources, or among those of their forms.
  bool hide_a_form(const Object& resources, int depth = 0);

 private:
  bool is_on(const Object& group) const;
  bool holds(const Object& expression, int& budget) const;

  bool exist_ = false;
  bool base_state_ = true;
  std::unordered_map<const void*, bool> states_;        // Of the groups that the document lists.
  std::unordered_map<const void*, bool> hidden_forms_;  // By dictionary of forms, which pages may share.
};

}  // namespace bifolio::pdf
