#include "tools/native/native.h"

#include "tools/native/compare.h"
#include "tools/native/read_document.h"
#include "tools/native/search.h"
#include "tools/native/verify.h"
#include "tools/native/view.h"

namespace bifolio::tools {

std::vector<Tool> native_tools() {
  return {read_document_tool(), search_documents_tool(), verify_quote_tool(), compare_documents_tool(),
          view_page_tool()};
}

}  // namespace bifolio::tools
