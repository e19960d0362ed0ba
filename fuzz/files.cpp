// Files that are read byte by byte: text, CSV and Markdown, RTF, metafiles, the objects of a PDF, number
// formats, and the headers of images.
#include <limits>

#include "image/header.h"
#include "invariants.h"
#include "model/limits.h"
#include "model/unicode.h"
#include "office/drawing/metafile.h"
#include "office/format.h"
#include "office/legacy/rtf.h"
#include "office/office.h"
#include "office/sheet/number_format.h"
#include "pdf/layers.h"
#include "targets.h"
#include "uses.h"

namespace bifolio::fuzz {
namespace {

using namespace std::string_literals;

void read_text_file(std::string_view bytes) {
  Choices choices(bytes.substr(bytes.size() / 2));
  const std::string_view name = choices.among({"", "a.md", "a.md", "a.csv", "a.tsv", "a.txt"});
  office::ParsedFile parsed;
  accepts([&] {
    // Any other family would go to LibreOffice.
    if (office::identify(bytes, name).family == office::Family::text) parsed = office::read(bytes, name);
  });
  use(parsed.document, choices);
}

void show_numbers(std::string_view bytes) {
  using Limits = std::numeric_limits<double>;
  const std::string code = valid_utf8(bytes);
  const office::NumberFormat format(code);
  for (const double value :
       {0., -0.5, 1e-9, 0.99999999, 60., -1234.5678, 45000.75, 2958465.999999, 1e10, 1e19, Limits::max(),
        Limits::denorm_min(), -Limits::infinity(), Limits::quiet_NaN()})
    check_utf8(format.show(value, code.size() % 2 ? office::Epoch::year_1900 : office::Epoch::year_1904));
  check_utf8(format.show("café"));
  office::serial_of(code, office::Epoch::year_1900);
}

void read_image_header(std::string_view bytes) {
  const int orientation = image::exif_orientation(bytes);
  require(orientation >= 1 && orientation <= 8, "there are eight orientations");
  accepts([&] {
    const image::Extent extent = image::declared_extent(bytes, image::format_of(bytes));
    image::check_extent(extent);
    require(extent.width > 0 && extent.height > 0 && extent.width * extent.height <= limits::kImagePixels,
            "an image that is let in is within the limit");
  });
}

void check_rtf(std::string_view bytes) {
  std::string checked;
  accepts([&] { checked = office::checked_rtf(bytes); });
  require(checked.size() <= bytes.size() + 1, "at most a last brace is added", bytes);
}

void read_metafile(std::string_view bytes) { check_utf8(office::metafile_text(bytes).text); }

// A header, then a record that draws "Hié" with the advance of each letter.
std::string metafile() {
  std::string bytes;
  const auto add = [&](std::initializer_list<std::uint32_t> fields) {
    for (const std::uint32_t field : fields)
      for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(field >> shift);
  };
  add({1, 44, 0, 0, 0, 0, 0, 0, 0, 0});
  bytes += " EMF";
  add({84, 96, 0, 0, 0, 0, 0, 0, 0, 10, 20, 3, 76, 0, 0, 0, 0, 0, 84, 'H' | 'i' << 16, 0xE9, 9, 9, 9});
  return bytes;
}

void read_pdf_objects(std::string_view bytes) {
  accepts([&] {
    pdf::Objects objects(bytes);
    pdf::Layers layers(objects.catalog());
    for (const pdf::Object& page : objects.catalog()["Pages"]["Kids"].items()) {
      page["UserUnit"].number();
      layers.hide_a_form(page["Resources"]);
    }
  });
}

// The catalog is in a table, and the page in an object stream, which a later section lists.
std::string pdf_file() {
  std::string bytes = "%PDF-1.7\n1 0 obj<</Pages<</Kids[3 0 R]>>/OCProperties<</D<</OFF[3 0 R]>>>>>>\n";
  const char stream = static_cast<char>(bytes.size());
  bytes +=
      "2 0 obj<</First 4>>stream\n3 0 <</UserUnit 2.5/T(a\\)(b))/Resources<</XObject<</X<</Subtype/Form"
      "/OC<</Type/OCMD/VE[/Not 3 0 R]>>>>>>>>>>\n";
  const std::size_t table = bytes.size();
  bytes += "xref\n1 1\n0000000009 00000 n \ntrailer<</Root 1 0 R>>\n";
  return fmt::format("{}4 0 obj<</W[1 1 0]/Index[2 2]/Prev {}>>stream\n\1{}\2\2\nstartxref {}", bytes, table,
                     stream, bytes.size());
}

}  // namespace

Target text_files() {
  return {
      "text_files",
      read_text_file,
      {"# Title\n\nSome *very **bold*** ~~old~~ `code`, [a link](http://a.invalid).\\\nNext\n",
       "A note[^1].\n\n[^1]: Café &amp; &#233;.\n\n![alt](a.png)\n\n<b>html</b> $x^2$\n",
       "---\ntitle: A\n---\nHead\n====\n\n1. one\n   - [x] two\n     > three\n\n```c\nint a;\n```\n",
       "## Rain\n\n| Town | mm |\n|:--|--:|\n| Leeds \\| York | 1,250.5 |\n| 東京都 | **-3** |\n",
       "\xEF\xBB\xBFname,sum\r\n\"a, \"\"b\"\"\n c\",=1+2\r\n,\r\nשלום,3\r\n", "sep=;\na;b;c\n1;2,5;3\n4;5\n",
       "a\tb\n1\t2\n3\t4\n", "\xFF\xFE"s + "a\0,\0b\0\n\0=\xD8\0\xDE,\0c\0"s, "Caf\xE9 cr\xE8me.",
       "A well-\nknown “word”… ﬁne, e\xCC\x81.\n\n\x1B[31mred\fPage two. Index . . . . 12\n",
       "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(22, '\0') + '\x09' + std::string(1024, '\0')}};
}

Target number_formats() {
  return {"number_formats",
          show_numbers,
          {"General", "#,##0.00_);[Red](#,##0.00);\"-\"??;@\" é\"", "0.0%", "##0.0E+00", "# ?\?/??", "# ?/8",
           "[$€-407] * 0.0,,\\M", "[>=100]0;[<-1.5]000-00;General", "dddd, mmmm d, yyyy", "[h]:mm:ss.000",
           "[$-F400]h:mm AM/PM", "[mm]:ss a/p mmmmm e", "2024-02-29T23:59:59.5"}};
}

Target rtf_files() {
  return {"rtf_files",
          check_rtf,
          {R"({\rtf1 {\b a \{ b\\}\par})", R"({\rtf1 {\pict\bin3 }{}}})",
           R"({\rtf1 {\bin 00ff}{\bin4294967295 x})"}};
}

Target metafiles() { return {"metafiles", read_metafile, {metafile(), metafile() + metafile().substr(44)}}; }

Target pdf_objects() { return {"pdf_objects", read_pdf_objects, {pdf_file()}}; }

Target image_headers() {
  return {
      "image_headers",
      read_image_header,
      {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0"s, "\xFF\xD8\xFF\xE0\0\2\xFF\xC0\0\x11\x08\1\0\1\0"s,
       "GIF89a\1\1\1\1", "BM............(\0\0\0\1\0\0\0\xFF\xFF\xFF\xFF"s,
       "RIFF....WEBPVP8X........\1\0\0\1\0\0"s, "RIFF....WEBPVP8L.....\1\1\1\1",
       "\0\0\0\x10"s + "ftypavif....", "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0"s}};
}

}  // namespace bifolio::fuzz
