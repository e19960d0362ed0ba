#include <filesystem>

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/base64.h"
#include "input/digest.h"
#include "input/source_resolver.h"
#include "input/url.h"
#include "model/error.h"

namespace bifolio::input {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

std::optional<ErrorCode> error_of(const SourceResolver& resolver, const std::string& source) {
  try {
    resolver.open(source);
    return std::nullopt;
  } catch (const Error& error) {
    return error.code();
  }
}

TEST(Base64, RoundTripsEveryLength) {
  std::string bytes;
  for (int i = 0; i < 70; bytes += static_cast<char>(37 * i++))
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
}

TEST(Base64, TakesBlanksAndNoPaddingButNothingElse) {
  EXPECT_EQ(from_base64("Zm9v\r\n YmE"), "fooba");
  for (const char* bad : {"Zm9v!mE=", "Z", "Zg==Zg==", "Zm9v----", "résumé"})
    EXPECT_FALSE(from_base64(bad)) << bad;
}

TEST(Digest, MatchesTheStandardsExample) {
  const std::string expected = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  EXPECT_EQ(sha256("abc"), expected);
  EXPECT_EQ(sha256(File::in_memory("abc")), expected);
}

TEST(Sniff, GoesByContent) {
  EXPECT_EQ(sniff("%PDF-1.7\n"), Kind::pdf);
  EXPECT_EQ(sniff("HTTP/1.1 200 OK\r\n\r\n%PDF-1.4\n1 0 obj"), Kind::pdf);
  EXPECT_EQ(sniff("A PDF starts with %PDF-1.4."), Kind::text);
  EXPECT_EQ(sniff("BM\x36\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1"s), Kind::image);
  EXPECT_EQ(sniff("BMW sold more cars this year."), Kind::text);
  EXPECT_EQ(sniff(std::string(200, 'x') + "\0\0"s), Kind::text);
  EXPECT_EQ(sniff("Leeds\0,61\n"s), Kind::text);
  EXPECT_EQ(sniff("PK\3\4"), Kind::office);
  EXPECT_EQ(sniff("\177ELF\2\1\1\0"s), std::nullopt);
}

TEST(Addresses, OnlyTheOpenInternetIsPublic) {
  for (const char* address :
       {"127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.255.255", "192.168.0.1", "169.254.169.254",
        "100.100.100.200", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00:ec2::254",
        "::ffff:10.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::", "fe80::1%eth0", ""})
    EXPECT_FALSE(is_public_address(address)) << address;
  for (const char* address : {"1.1.1.1", "172.32.0.1", "100.128.0.1", "2606:4700::1", "::ffff:1.1.1.1"})
    EXPECT_TRUE(is_public_address(address)) << address;
}

TEST(DisplayName, LeavesOutSecrets) {
  EXPECT_EQ(display_name("https://ann:secret@example.org/a%20b.pdf?token=secret"),
            "https://example.org/a b.pdf");
  EXPECT_EQ(display_name("http://[::1]:8080/a.pdf#b"), "http://[::1]:8080/a.pdf");
  EXPECT_EQ(display_name("data:application/pdf;base64,JVBERg=="), "data");
}

class SourceResolverTest : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* folder : {"share/inner", "share-secret"}) fs::create_directories(root / folder);
    for (const char* file : {"share/a.txt", "share/.hidden", "share/inner/b.txt", "share-secret/c.txt"})
      write_atomically(root / file, "text");
    fs::create_symlink(root / "share-secret/c.txt", root / "share/out.txt");
    fs::create_symlink(root / "share/a.txt", root / "share/in.txt");
    fs::create_directory_symlink(root / "share-secret", root / "share/door");
    mkfifo((root / "share/pipe").c_str(), 0600);
  }
  void TearDown() override { fs::remove_all(root); }

  fs::path root = fs::temp_directory_path() / fmt::format("bifolio-resolver-{}", getpid());
};

TEST_F(SourceResolverTest, KeepsToTheAllowedFolder) {
  const SourceResolver resolver({.any_file = true, .allowed_folders = {root / "share"}});
  for (const char* path : {"share/a.txt", "share/in.txt", "share/inner/../a.txt"})
    EXPECT_EQ(error_of(resolver, root / path), std::nullopt) << path;
  for (const char* path : {"share-secret/c.txt", "share/../share-secret/c.txt", "share/out.txt",
                           "share/door/c.txt", "share-secret/missing.txt"})
    EXPECT_EQ(error_of(resolver, root / path), ErrorCode::forbidden) << path;
  EXPECT_NE(error_of(resolver, root / "share/missing/../door/c.txt"), std::nullopt);
  EXPECT_EQ(error_of(resolver, "file://" + (root / "share-secret/c.txt").string()), ErrorCode::forbidden);
  EXPECT_EQ(error_of(resolver, root / "share/missing.txt"), ErrorCode::not_found);
  EXPECT_FALSE(resolver.is_folder((root / "share/door").string()));
}

TEST_F(SourceResolverTest, ByDefaultTakesOnlyWhatIsSent) {
  const SourceResolver resolver({});
  EXPECT_EQ(error_of(resolver, root / "share/a.txt"), ErrorCode::forbidden);
  EXPECT_EQ(error_of(resolver, "-"), ErrorCode::bad_argument);
  EXPECT_EQ(resolver.open(to_base64("%PDF-1.7" + std::string(40, ' '))).kind, Kind::pdf);
}

TEST_F(SourceResolverTest, AFileUrlCanNameAnyFile) {
  write_atomically(root / "a\tb.txt", "text");
  const SourceResolver resolver({.any_file = true});
  EXPECT_EQ(error_of(resolver, "file://" + root.string() + "/a%09b.txt"), std::nullopt);
  EXPECT_EQ(error_of(resolver, "file://" + root.string() + "/share/a.txt%00.pdf"), ErrorCode::bad_argument);
}

TEST_F(SourceResolverTest, RefusesPipesAndDevices) {
  const SourceResolver resolver({.any_file = true});
  EXPECT_EQ(error_of(resolver, root / "share/pipe"), ErrorCode::unsupported);
  EXPECT_EQ(error_of(resolver, "/dev/zero"), ErrorCode::unsupported);
}

TEST_F(SourceResolverTest, AMissingPathIsNotTakenForBase64) {
  EXPECT_EQ(
      error_of(SourceResolver({.any_file = true}), "/home/someone/Documents/reports/quarterly/final/summary"),
      ErrorCode::not_found);
}

TEST_F(SourceResolverTest, ListsAFolderAndSaysWhatItSkips) {
  std::string listing;
  for (const FolderEntry& entry : SourceResolver({.any_file = true}).list((root / "share").string()))
    listing += entry.relative.string() + (entry.skipped.empty() ? " " : "! ");
  EXPECT_EQ(listing, "a.txt door! in.txt inner/b.txt out.txt pipe! ");
}

}  // namespace
}  // namespace bifolio::input
