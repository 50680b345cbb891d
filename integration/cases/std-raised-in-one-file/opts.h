#if __cplusplus >= 201703L
#include <string_view>
typedef std::string_view name_t;
#else
#include <string>
typedef std::string name_t;
#endif
struct Opts {
  name_t name;
  int count;
};
int count_of(const Opts& o);
