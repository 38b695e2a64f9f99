// As much of the C and C++ libraries as CUDA's headers and the modules' trial need. In nvcc's
// passes, every standard header is this file.
#pragma once

#define _ACRTIMP
#define _CRTIMP
#define __CRTDECL __cdecl
#define NULL 0
#define stderr __acrt_iob_func(2)
#define INT_MAX 2147483647
#define UINT_MAX 0xffffffffU

typedef unsigned long long size_t;
typedef long long ptrdiff_t;
typedef long long time_t;
typedef long clock_t;
typedef struct _iobuf FILE;

#ifdef __cplusplus
extern "C" {
#endif
void* __cdecl malloc(size_t);
void __cdecl free(void*);
void __cdecl exit(int);
int __cdecl atexit(void(__cdecl*)(void));
void* __cdecl memcpy(void*, const void*, size_t);
void* __cdecl memset(void*, int, size_t);
int __cdecl puts(const char*);
int __cdecl printf(const char*, ...);
int __cdecl fprintf(FILE*, const char*, ...);
FILE* __cdecl __acrt_iob_func(unsigned);
double _j0(double), _j1(double), _jn(int, double), _y0(double), _y1(double), _yn(int, double);
unsigned short __cdecl _byteswap_ushort(unsigned short);
unsigned long __cdecl _byteswap_ulong(unsigned long);
unsigned long long __cdecl _byteswap_uint64(unsigned long long);
#ifdef __cplusplus
}

template <typename T>
bool isinf(T) throw();
template <typename T>
bool isnan(T) throw();
template <typename T>
bool isfinite(T) throw();

namespace std {

using ::fprintf;
using ::printf;
using ::size_t;
enum class align_val_t : size_t {};

template <bool, typename T = void>
using enable_if_t = T;
template <typename>
constexpr bool is_arithmetic_v = false;
template <typename, typename>
using _Common_float_type_t = double;
template <typename T>
T&& forward(T&);

template <typename Signature>
struct function;

template <typename Result>
struct function<Result()> {
  template <typename Lambda>
  function(Lambda lambda) : call(lambda) {}
  Result operator()() const { return call(); }
  Result (*call)();
};

template <typename T>
struct optional {
  constexpr optional(T) {}
  constexpr bool has_value() const { return true; }
};

template <typename>
constexpr bool integral = true;

struct string {
  string(const char* text);
};

}  // namespace std
#endif
