// Stand-ins for MSVC's cl, link, lib, rc and mt, told apart by the program's name. They take
// MSVC's options, and hand the work to the clang and LLD inside STAND_IN_LLVM, which is zig.exe.
// As with the real tools, headers come from INCLUDE and libraries from LIB. Both are MinGW's, but
// nvcc cannot read those headers as MSVC's, so its passes get the few in STAND_IN_NVCC_INCLUDE.
// Under the name MSBuild, it starts msbuild.cmake.

#include <windows.h>

#include <process.h>
#include <shellapi.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Word = std::wstring;
using Words = std::vector<Word>;
using Path = std::filesystem::path;

Words split_command(const Word& line) {
  int count = 0;
  wchar_t** words = CommandLineToArgvW((L"program " + line).c_str(), &count);
  return {words + 1, words + count};
}

// The words after the program's name, with those of each @file in its place.
Words expanded(const Words& words) {
  Words all;
  for (const Word& word : words) {
    if (word[0] != L'@') {
      all.push_back(word);
      continue;
    }
    std::ostringstream bytes;
    bytes << std::ifstream(Path(word.substr(1)), std::ios::binary).rdbuf();
    const std::string text = bytes.str();
    const int size = static_cast<int>(text.size());
    Word line(text.size(), L' ');
    MultiByteToWideChar(CP_ACP, 0, text.data(), size, line.data(), size);
    std::replace_if(line.begin(), line.end(), [](wchar_t c) { return c < L' '; }, L' ');
    const Words inner = split_command(line);
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

Word quoted(const Word& word) {
  Word text = L"\"";
  size_t backslashes = 0;
  for (const wchar_t c : word) {
    text.append(c == L'"' ? backslashes + 1 : 0, L'\\').push_back(c);
    backslashes = c == L'\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, L'\\') + L'"';
}

// `start` is a piece of a command line, and `words` are single arguments.
int run(const Path& program, const Word& start, const Words& words) {
  Word line = quoted(program.wstring()) + L' ' + start;
  for (const Word& word : words) { line += L' ' + quoted(word); }
  return static_cast<int>(_wspawnl(_P_WAIT, program.c_str(), line.c_str(), nullptr));
}

int llvm(const Word& start, const Words& words) { return run(STAND_IN_LLVM, start, words); }

bool is_option(const Word& word, const Word& start = L"") {
  return (word[0] == L'/' || word[0] == L'-') && word.compare(1, start.size(), start) == 0;
}

bool mentions(const Words& words, const Word& text) {
  return std::any_of(words.begin(), words.end(), [&](const Word& word) { return word.find(text) != Word::npos; });
}

// Adds `option` to `words` for each directory in `variable`, and tells whether that is set.
bool add_directories(Words& words, const Word& option, const wchar_t* variable) {
  const wchar_t* value = _wgetenv(variable);
  std::wistringstream directories(value != nullptr ? value : L"");
  for (Word directory; std::getline(directories, directory, L';');) { words.push_back(option + directory); }
  return value != nullptr;
}

int link(Words words) {
  if (!add_directories(words, L"/libpath:", L"LIB")) {
    puts("LINK : fatal error LNK1104: cannot open file 'LIBCMT.lib'");
    return 2;
  }
  const auto is_manifest = [](const Word& word) {
    return is_option(word, L"MANIFEST") || Path(word).extension() == ".res";
  };
  words.erase(std::remove_if(words.begin(), words.end(), is_manifest), words.end());
  // MinGW's name for kernel32.lib is libkernel32.a.
  for (Word& word : words) {
    const Path library = Path(STAND_IN_SYSTEM_LIBRARIES) / (L"lib" + word);
    const Path archive = Path(library).replace_extension(".a");
    if (library.extension() == ".lib" && std::filesystem::exists(archive)) { word = archive.wstring(); }
  }
  const bool is_dll = mentions(words, L"/dll") || mentions(words, L"/DLL");
  words.emplace_back(is_dll ? L"dllcrt2.o" : L"crt2.o");
  const Words runtime = split_command(
      L"crtbegin.o vcruntime.o libstdc++.a libmingw32.a libgcc.a libgcc_eh.a libmingwex.a "
      L"libwinpthread.a libmsvcrt.a libucrt.a libkernel32.a libadvapi32.a libuser32.a libshell32.a "
      L"/nodefaultlib /manifest:no /alternatename:__image_base__=__ImageBase");
  words.insert(words.end(), runtime.begin(), runtime.end());
  return llvm(L"lld-link -lldmingw", words);
}

// What nvcc learns from preprocessing a file of its own, before all else.
int describe_to_nvcc() {
  puts(
      "__NV_CPLUSPLUS 199711L\n__NV_X86_64__\n__NV_MSC_VER 1939\n__NV_MSVC_LANG 201402L\n"
      "__NV_MSC_FULL_VER 193933519\n__NV_WCHAR_UNSIGNED__");
  return 0;
}

int compile(Words words) {
  const bool is_from_nvcc = mentions(words, L"tmpxft") || mentions(words, L"__NVCC__") ||
                            mentions(words, L".cudafe1.") || mentions(words, L"link.stub");
  Word start =
      L"clang --driver-mode=cl --target=x86_64-w64-windows-gnu -X -GS- -w "
      L"-fno-ms-compatibility -fno-delayed-template-parsing";
  if (is_from_nvcc || mentions(words, L"CompilerId.") || mentions(words, L"CompilerABI.")) {
    start +=
        L" -U__clang__ /clang:-fgnuc-version=0 -U__MINGW32__ -U__MINGW64__ -D_MSC_VER=1939 "
        L"-D_MSC_FULL_VER=193933519 -D_MSVC_LANG=__cplusplus -D_M_X64=100 -D_M_AMD64=100 "
        L"-fms-extensions /clang:-fkeep-persistent-storage-variables";
    words.push_back(L"/clang:-isystem" + Path(STAND_IN_NVCC_INCLUDE).wstring());
  } else if (add_directories(words, L"/clang:-isystem", L"INCLUDE")) {
    start += L" /clang:-fgnuc-version=12.2.0";
  } else {
    puts("fatal error C1034: no include path set");
    return 2;
  }
  return llvm(start, words);
}

int compile_and_link(const Words& words) {
  Words for_compiler = {L"/c"};
  Words for_linker;
  bool has_source = false;
  bool is_past_link = false;
  for (const Word& word : words) {
    const Path path = word;
    if (is_option(word, L"Fe")) {
      const Path output = word.substr(word.at(3) == L':' ? 4 : 3);
      for_linker.push_back(L"/out:" + output.wstring() + (output.has_extension() ? L"" : L".exe"));
    } else if (word == L"/link" || word == L"-link") {
      is_past_link = true;
    } else if (is_past_link || path.extension() == ".obj" || path.extension() == ".lib") {
      for_linker.push_back(word);
    } else {
      for_compiler.push_back(word);
      if (!is_option(word) && std::filesystem::is_regular_file(path)) {
        has_source = true;
        for_linker.push_back(path.stem().wstring() + L".obj");
      }
    }
  }
  const int status = has_source ? compile(for_compiler) : 0;
  return status != 0 ? status : link(for_linker);
}

int cl(const Words& words) {
  if (words.size() == 2 && is_option(words[0], L"E") && mentions(words, L"tmpxft")) { return describe_to_nvcc(); }
  if (words.empty() || words[0] == L"--version") {
    fputs("Microsoft (R) C/C++ Optimizing Compiler Version 19.39.33519 for x64\n", stderr);
    return words.empty() ? 0 : 2;
  }
  const auto has = [&](const Word& name) {
    return std::count(words.begin(), words.end(), L'/' + name) + std::count(words.begin(), words.end(), L'-' + name) >
           0;
  };
  if (has(L"c") || has(L"E") || has(L"EP") || has(L"P")) { return compile(words); }
  return compile_and_link(words);
}

}  // namespace

int wmain(int argc, wchar_t** argv) {
  const Path name = Path(argv[0]).stem();
  const Words words = expanded({argv + 1, argv + argc});
  if (name == "link") { return link(words); }
  if (name == "MSBuild") { return run(STAND_IN_CMAKE, Path(STAND_IN_MSBUILD_OPTIONS).wstring(), words); }
  if (name == "lib") { return llvm(L"lib", words); }
  return name == "rc" || name == "mt" ? 0 : cl(words);
}
