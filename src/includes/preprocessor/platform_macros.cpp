#include "includes/preprocessor/platform_macros.hpp"

#include <initializer_list>
#include <vector>

#include "base/ascii.hpp"

namespace sugi::includes {
namespace {

// A final star stands for any ending.
constexpr std::string_view kCompilers =
    "__GNUC* __GNUG__ __GCC_* __GXX_* __clang* __llvm__ __apple_build_version__ __APPLE_CC__ _MSC_* "
    "_MSVC_* __INTEL_* __ICC __ICL __NVCC__ __NVCOMPILER* __CUDA* __HIP* __SYCL_* __PGI __IBMC* __ibmxl* "
    "__xlC__ __xlc__ __SUNPRO_* __BORLANDC__ __WATCOMC__ __TINYC__ __ARMCC_VERSION __CC_ARM __IAR_* __TI_* "
    "__EDG* __VERSION__ __COUNTER__ __cpp_* __STDC_IEC_* __STDC_ISO_10646__ __STDC_NO_* __STDC_UTF_* "
    "__STDCPP_* __STRICT_ANSI__ __EXCEPTIONS _CPPRTTI _CPPUNWIND __OPTIMIZE* __NO_INLINE__ __FAST_MATH__ "
    "__FINITE_MATH_ONLY__ __SANITIZE_* __PIC__ __pic__ __PIE__ __pie__ __BLOCKS__ ";
constexpr std::string_view kSystems =
    "__linux* __gnu_linux__ linux __unix* unix _WIN32 _WIN64 __WIN32* __MINGW* __CYGWIN* __MSYS__ "
    "__APPLE__ __MACH__ __ANDROID* __FreeBSD* __NetBSD* __OpenBSD* __DragonFly__ __sun __sun__ __SVR4 _AIX "
    "__hpux __MVS__ __PASE__ __HAIKU__ __QNX* __Fuchsia__ __GNU__ __VXWORKS__ __EMSCRIPTEN* __wasi__ "
    "__ELF__ ";
constexpr std::string_view kProcessors =
    "__x86_64* __amd64* __i386* __i486* __i586* __i686* _M_IX86* _M_X64 _M_AMD64 _M_ARM* _M_IA64 __arm* "
    "__thumb* __aarch64__ __ARM_* __ARMEL__ __ARMEB__ __powerpc* __ppc* __PPC* _ARCH_P* __ALTIVEC__ "
    "__VSX__ __VEC__ __mips* __MIPS* __riscv* __s390* __sparc* __loongarch* __ia64* __alpha* __hppa* "
    "__m68k__ __wasm* __AVR* __XTENSA__ __MMX__ __SSE* __SSSE3__ __AVX* __FMA* __F16C__ __BMI* __POPCNT__ "
    "__LZCNT__ __AES__ __PCLMUL__ __SHA__ _LP64 __LP64__ _ILP32 __ILP32__ __BYTE_ORDER__ __ORDER_* "
    "__BIG_ENDIAN__ __LITTLE_ENDIAN__ __SIZEOF_* __CHAR_BIT__ __CHAR_UNSIGNED__ __SCHAR_MAX__ __SHRT_MAX__ "
    "__INT_MAX__ __LONG_MAX__ __LONG_LONG_MAX__ __SIZE_MAX__ __WCHAR_MAX__ __INTPTR_* __UINTPTR_* __FLT_* "
    "__DBL_* __LDBL_* ";
constexpr std::string_view kStandardHeaders =
    "CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_MIN SCHAR_MAX UCHAR_MAX SHRT_MIN SHRT_MAX USHRT_MAX INT_MIN INT_MAX "
    "UINT_MAX LONG_MIN LONG_MAX ULONG_MAX LLONG_MIN LLONG_MAX ULLONG_MAX INT8_M* INT16_M* INT32_M* "
    "INT64_M* UINT8_MAX UINT16_MAX UINT32_MAX UINT64_MAX INTPTR_M* UINTPTR_MAX INTMAX_M* UINTMAX_MAX "
    "PTRDIFF_M* SIZE_MAX WCHAR_MIN WCHAR_MAX MB_LEN_MAX RAND_MAX FLT_RADIX FLT_EVAL_METHOD FLT_MANT_DIG "
    "FLT_DIG DBL_MANT_DIG DBL_DIG LDBL_MANT_DIG LDBL_DIG __cpp_lib_* __bool_true_false_are_defined ";
constexpr std::string_view kSystemHeaders =
    "__GLIBC* __GNU_LIBRARY__ __GNUC_PREREQ _GLIBCXX_RELEASE _GLIBCXX_USE_CXX11_ABI _LIBCPP_VERSION "
    "_CPPLIB_VER _MSVC_STL_* __UCLIBC* __BIONIC__ __NEWLIB* __WORDSIZE __BYTE_ORDER __BIG_ENDIAN "
    "__LITTLE_ENDIAN BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN PATH_MAX NAME_MAX SSIZE_MAX IOV_MAX "
    "_POSIX_VERSION _XOPEN_VERSION _POSIX_THREADS _POSIX_TIMERS _POSIX_MAPPED_FILES _POSIX_MONOTONIC_CLOCK "
    "LINUX_VERSION_CODE KERNEL_VERSION TARGET_OS_* TARGET_CPU_* MAC_OS_X_VERSION_* __MAC_OS_X_VERSION_* "
    "__IPHONE_OS_VERSION_* WINAPI_FAMILY* WINVER _WIN32_WINNT* ";

class NameList {
 public:
  NameList(std::initializer_list<std::string_view> lists) {
    for (std::string_view list : lists) {
      while (!list.empty()) {
        const std::string_view word = ascii::takeUntil(list, " ");
        (word.ends_with('*') ? beginnings_ : names_).push_back(word.substr(0, word.find('*')));
      }
    }
    std::sort(names_.begin(), names_.end());
    std::sort(beginnings_.begin(), beginnings_.end());
  }

  // No beginning starts with another, so only the last one that sorts before the name can match.
  bool contains(std::string_view name) const {
    const auto after = std::upper_bound(beginnings_.begin(), beginnings_.end(), name);
    return (after != beginnings_.begin() && name.starts_with(*(after - 1))) ||
           std::binary_search(names_.begin(), names_.end(), name);
  }

 private:
  std::vector<std::string_view> names_;
  std::vector<std::string_view> beginnings_;
};

}  // namespace

bool isUnknownToMacroDump(std::string_view name) {
  static const NameList kNames{kStandardHeaders, kSystemHeaders};
  return kNames.contains(name) || isCompilerOperator(name);
}

bool isPlatformMacro(std::string_view name) {
  static const NameList kNames{kCompilers, kSystems, kProcessors};
  return kNames.contains(name) || isUnknownToMacroDump(name);
}

std::set<std::string> platformMacros() {
  std::set<std::string> names(std::begin(kCompilerOperators), std::end(kCompilerOperators));
  for (std::string_view list : {kCompilers, kSystems, kProcessors, kStandardHeaders, kSystemHeaders}) {
    while (!list.empty()) names.emplace(ascii::takeUntil(list, " "));
  }
  return names;
}

}  // namespace sugi::includes
