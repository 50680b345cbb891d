#define BOOST_TEST_MODULE nvcc_shim
#include <boost/test/unit_test.hpp>
