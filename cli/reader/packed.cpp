#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <numeric>
#include <optional>

#include "archives.h"
#include "bounds.h"
#include "bytes.h"
#include "formats.h"

namespace cuda_arch_auto {
namespace {

constexpr std::size_t kBlockSize = 64 * kKiB;
constexpr std::size_t kShortestCpioHeader = 14;

using namespace std::string_view_literals;

// One layer: an archive of libarchive's `format`, or a stream behind its `filter`.
struct Packing {
  std::string_view signature;
  int format;
  int filter;
};

constexpr Packing kTar{"", ARCHIVE_FORMAT_TAR, ARCHIVE_FILTER_NONE};
constexpr Packing kPackings[] = {
    {"PK\3\4"sv, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},
    {"PK\5\6"sv, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE},
    {"070701"sv, ARCHIVE_FORMAT_CPIO, ARCHIVE_FILTER_NONE},
    {"070702"sv, ARCHIVE_FORMAT_CPIO, ARCHIVE_FILTER_NONE},
    {"070707"sv, ARCHIVE_FORMAT_CPIO, ARCHIVE_FILTER_NONE},
    // RPM's own cpio, for files past 4 GB. libarchive refuses it, and so it is named.
    {"07070X"sv, ARCHIVE_FORMAT_CPIO, ARCHIVE_FILTER_NONE},
    {"\x1F\x8B\x08"sv, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP},
    {"\xFD\x37zXZ\0"sv, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ},
    {"\x28\xB5\x2F\xFD"sv, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD},
    // pzstd starts with a frame that is skipped.
    {"\x50\x2A\x4D\x18"sv, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD},
    {"\xED\xAB\xEE\xDB"sv, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_RPM},
};
constexpr Packing kBzip2{"BZh", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_BZIP2};

// The oldest form has no magic number, only the sum of its header's bytes in octal.
bool is_tar(std::string_view head) {
  constexpr std::size_t kMagicOffset = 257, kSumOffset = 148, kSumSize = 8;
  if (head.size() < kHeadSize) { return false; }
  const std::string_view field = head.substr(kSumOffset, kSumSize);
  const std::size_t blanks = std::min(field.find_first_not_of(' '), kSumSize);
  unsigned stated = 0;
  std::from_chars(field.data() + blanks, field.data() + kSumSize, stated, 8);
  const auto sum = [](std::string_view bytes) {
    return std::accumulate(bytes.begin(), bytes.end(), 0U,
                           [](unsigned total, unsigned char byte) { return total + byte; });
  };
  return starts_with(head.substr(kMagicOffset), "ustar\0"sv) || starts_with(head.substr(kMagicOffset), "ustar  \0"sv) ||
         (stated != 0 && stated == sum(head) - sum(field) + kSumSize * ' ');
}

const Packing* packing_of(std::string_view head) {
  // A tar file starts with a name, which can look like any signature.
  if (is_tar(head)) { return &kTar; }
  for (const Packing& packing : kPackings) {
    // The signatures of cpio are digits, with which a text can start too.
    if (starts_with(head, packing.signature) &&
        (packing.format != ARCHIVE_FORMAT_CPIO ||
         head.find_first_not_of("0123456789ABCDEFabcdef", packing.signature.size()) >= kShortestCpioHeader)) {
      return &packing;
    }
  }
  return starts_with(head, kBzip2.signature) && head.find("1AY&SY") == 4 ? &kBzip2 : nullptr;
}

// A libarchive that was built without a library would start another program in its place.
void require_built_in(int filter) {
  const auto require = [filter](int code, const char* version, const std::string& library) {
    if (filter == code && version == nullptr) {
      throw ReadError("not opened, as this program's libarchive was built without " + library);
    }
  };
  require(ARCHIVE_FILTER_GZIP, archive_zlib_version(), "zlib");
  require(ARCHIVE_FILTER_XZ, archive_liblzma_version(), "liblzma");
  require(ARCHIVE_FILTER_ZSTD, archive_libzstd_version(), "libzstd");
  require(ARCHIVE_FILTER_BZIP2, archive_bzlib_version(), "libbz2");
}

// libarchive, reading from an Input.
class Unpacker {
 public:
  Unpacker(Input& input, const Packing& packing, UnpackBudget& budget)
      : input_(input), budget_(budget), archive_(archive_read_new(), archive_read_free) {
    if (!archive_) { throw std::bad_alloc(); }
    support(packing);
    archive_read_set_callback_data(archive_.get(), this);
    archive_read_set_read_callback(archive_.get(), on_read);
    if (input.size()) { archive_read_set_seek_callback(archive_.get(), on_seek); }
    check(archive_read_open1(archive_.get()));
    // libarchive takes a stream whose first block cannot be unpacked for an empty one.
    if (input_error_ || archive_error_string(archive_.get()) != nullptr) { fail(); }
  }

  // Null after the last.
  archive_entry* next_member() {
    archive_entry* entry = nullptr;
    const bool ended = check(archive_read_next_header(archive_.get(), &entry)) == ARCHIVE_EOF;
    return ended ? nullptr : entry;
  }

  std::size_t read(char* to, std::size_t count) {
    const la_ssize_t size = archive_read_data(archive_.get(), to, count);
    if (size < 0) { fail(); }
    budget_.spend(size);
    return size;
  }

  bool has_failed() const { return has_failed_; }

 private:
  void support(const Packing& packing) {
    archive* const handle = archive_.get();
    if (packing.format == ARCHIVE_FORMAT_RAW) {
      archive_read_support_format_raw(handle);
      archive_read_support_format_empty(handle);
      require_built_in(packing.filter);
      // Appended, not detected: libarchive would unpack gzip within gzip, outside the budget.
      check(archive_read_append_filter(handle, packing.filter));
    } else if (packing.format == ARCHIVE_FORMAT_TAR) {
      archive_read_support_format_tar(handle);
    } else if (packing.format == ARCHIVE_FORMAT_CPIO) {
      archive_read_support_format_cpio(handle);
    } else if (input_.size()) {
      archive_read_support_format_zip_seekable(handle);
    } else {
      archive_read_support_format_zip_streamable(handle);
    }
  }

  // A warning is about such things as a name's encoding, and leaves the data good.
  int check(int status) {
    if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY) { fail(); }
    return status;
  }

  [[noreturn]] void fail() {
    has_failed_ = true;
    if (input_error_) { std::rethrow_exception(input_error_); }
    const char* const cause = archive_error_string(archive_.get());
    const std::string text = cause != nullptr ? cause : "no cause given";
    throw ReadError("a truncated, corrupt or encrypted archive (" + text.substr(0, text.find_last_not_of('\n') + 1) +
                    ")");
  }

  // An exception cannot pass through C, so it waits here until libarchive has returned.
  static la_ssize_t on_read(archive* /*handle*/, void* data, const void** block) {
    auto& self = *static_cast<Unpacker*>(data);
    try {
      const std::string_view bytes = self.input_.view(self.position_, kBlockSize);
      self.position_ += bytes.size();
      *block = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.input_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t on_seek(archive* /*handle*/, void* data, la_int64_t offset, int whence) {
    auto& self = *static_cast<Unpacker*>(data);
    const std::uint64_t size = self.input_.size().value_or(0);
    const std::uint64_t from_start = whence == SEEK_CUR ? self.position_ : 0;
    const std::uint64_t position = (whence == SEEK_END ? size : from_start) + offset;
    if (position > size) { return ARCHIVE_FATAL; }
    self.position_ = position;
    return static_cast<la_int64_t>(position);
  }

  Input& input_;
  UnpackBudget& budget_;
  std::uint64_t position_ = 0;
  bool has_failed_ = false;
  std::exception_ptr input_error_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

class MemberStream final : public BufferedInput {
 public:
  explicit MemberStream(Unpacker& unpacker) : unpacker_(unpacker) {}
  std::optional<std::uint64_t> size() const override { return std::nullopt; }

 private:
  std::size_t read(std::uint64_t offset, char* to, std::size_t count) override {
    if (offset < position_) { throw ReadError("corrupt: its headers point backwards"); }
    while (position_ < offset && !ended_) { next(to, std::min<std::uint64_t>(count, offset - position_)); }
    return ended_ ? 0 : next(to, count);
  }

  std::size_t next(char* to, std::size_t count) {
    const std::size_t size = unpacker_.read(to, count);
    position_ += size;
    ended_ = size == 0;
    return size;
  }

  Unpacker& unpacker_;
  std::uint64_t position_ = 0;
  bool ended_ = false;
};

std::string name_of(archive_entry* entry) {
  const char* const name = archive_entry_pathname_utf8(entry);
  const char* const raw = name != nullptr ? name : archive_entry_pathname(entry);
  return raw != nullptr ? raw : "(no name)";
}

}  // namespace

bool is_packed(std::string_view head) { return packing_of(head) != nullptr; }

void read_packed(Input& input, UnpackBudget& budget, const PackedVisitor& visit) {
  const Packing& packing = *packing_of(input.view(0, kHeadSize));
  Unpacker unpacker(input, packing, budget);
  while (archive_entry* const entry = unpacker.next_member()) {
    MemberStream member(unpacker);
    if (const char* const target = archive_entry_hardlink(entry)) { visit.hard_link(target); }
    try {
      visit.member(packing.format == ARCHIVE_FORMAT_RAW ? "" : name_of(entry), member);
    } catch (const PastLimit&) { throw; } catch (const ReadError& error) {
      if (unpacker.has_failed()) { throw; }
      visit.bad_member(error);
    }
    // To find the next member of a streamed zip, libarchive may have to unpack the rest of this
    // one. Doing it here counts it.
    if (packing.format == ARCHIVE_FORMAT_ZIP && !input.size()) { member.view(kBeyondAnyFile, kBlockSize); }
  }
}

}  // namespace cuda_arch_auto
