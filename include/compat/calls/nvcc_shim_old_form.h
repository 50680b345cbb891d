/* Supplied by nvcc-shim: names the old form of a call whose parameters have changed. In C++ that is an overload. In C
   it needs a name of its own, to which a macro then turns the call's. */
#ifndef NVCC_SHIM_OLD_FORM_H
#define NVCC_SHIM_OLD_FORM_H

#ifdef __cplusplus
#define NVCC_SHIM_OLD_FORM(name) name
#define NVCC_SHIM_DEFAULT(value) = value
#else
#define NVCC_SHIM_OLD_FORM(name) nvccShimOld_##name
#define NVCC_SHIM_DEFAULT(value)
#endif

#endif
