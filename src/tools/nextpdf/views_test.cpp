#include "tools/nextpdf/views.h"

#include <cmath>

#include <gtest/gtest.h>

#include "tools/printed.h"

namespace bifolio::tools::nextpdf {
namespace {

Block block(int number, BlockKind kind, std::string text, int level = 0) {
  const float top = 10.0F * number;
  return {.number = number,
          .kind = kind,
          .text = {std::move(text)},
          .level = level,
          .box = {10, top, 50, top + 5}};
}

Document document_of(std::vector<Block> blocks) {
  return {.sha256 = std::string(64, 'a'),
          .page_count = 1,
          .pages = {{.number = 1, .width = 100, .height = 100, .blocks = std::move(blocks)}}};
}

std::string sketch(const Node& node) {
  std::string text = node.text.empty() ? std::string(node.type) : node.text;
  for (const Node& child : node.children)
    text += (&child == node.children.data() ? "(" : " ") + sketch(child);
  return node.children.empty() ? text : text + ")";
}

TEST(Ast, ListsNestWithinSections) {
  const Document document =
      document_of({block(1, BlockKind::heading, "H", 1), block(2, BlockKind::list_item, "a", 1),
                   block(3, BlockKind::list_item, "b", 2), block(4, BlockKind::list_item, "c", 1),
                   block(5, BlockKind::paragraph, "P")});
  const Ast ast(document);
  EXPECT_EQ(sketch(ast.root), "document(section(H list(a(list(b)) c) P))");
  EXPECT_EQ(ast.root.children[0].children[1].box, (Box{10, 20, 50, 45}));
}

TEST(Ast, ABlockKeepsItsIdWhateverItIsCalledAndWhateverOcrAdds) {
  const Document plain =
      document_of({block(1, BlockKind::paragraph, "a"), block(2, BlockKind::paragraph, "b")});
  const Document richer =
      document_of({block(3, BlockKind::paragraph, "ocr"), block(1, BlockKind::header, "a"),
                   block(2, BlockKind::heading, "b", 1)});
  EXPECT_EQ(Ast(plain).root.children[1].sequence, Ast(richer).root.children[2].children[0].sequence);
}

TEST(Views, BoxesStayWithinThePage) {
  Document document =
      document_of({block(1, BlockKind::paragraph, "off"), block(2, BlockKind::paragraph, "nan")});
  document.pages[0].blocks[0].box = {-20, 90, 130, 120};
  document.pages[0].blocks[1].box.right = NAN;
  const Ast ast(document);
  const Json blocks = text_view({&ast, 1}, Json::object(), {})["blocks"];
  EXPECT_EQ(compact(blocks[0]["citation"]["bbox"]), R"({"x":0.0,"y":0.9,"width":1.0,"height":0.1})");
  for (const Json& value : blocks[1]["citation"]["bbox"]) EXPECT_TRUE(value >= 0 && value <= 1);
}

TEST(Gaps, PagesShareANoticeAndTheDeadlineSaysWhereToGoOn) {
  const Notice unread{Notice::Kind::unread, "A scan."}, pending{Notice::Kind::pending, "Later."};
  const Document document{.page_count = 4,
                          .pages = {{.number = 1, .notices = {unread}},
                                    {.number = 2, .notices = {unread}},
                                    {.number = 3, .notices = {pending}},
                                    {.number = 4, .notices = {pending}}}};
  Json result = Json::object();
  state_gaps(result, document);
  EXPECT_EQ(compact(result["notices"][0]), R"({"kind":"unread","message":"A scan.","pages":[0,1]})");
  EXPECT_EQ(result["truncated"], true);
  EXPECT_EQ(result["next_page_index"], 2);
}

}  // namespace
}  // namespace bifolio::tools::nextpdf
