// The functions of C's math library, good to about 100 bits for arguments that a double can hold. So the
// result, rounded to a double or less, is the nearest value. Zeros, infinities and arguments outside the
// domain, which give real_nan(), are treated as in C. Only real_power takes a NaN.
#pragma once

#include "ir/numbers/real.h"

IR_FUNCTION Real real_exp(Real x);
IR_FUNCTION Real real_exp2(Real x);
IR_FUNCTION Real real_expm1(Real x);
IR_FUNCTION Real real_log(Real x);
IR_FUNCTION Real real_log2(Real x);
IR_FUNCTION Real real_log10(Real x);
IR_FUNCTION Real real_log1p(Real x);
IR_FUNCTION Real real_sin(Real x);
IR_FUNCTION Real real_cos(Real x);
IR_FUNCTION Real real_tan(Real x);
IR_FUNCTION Real real_asin(Real x);
IR_FUNCTION Real real_acos(Real x);
IR_FUNCTION Real real_atan(Real x);
IR_FUNCTION Real real_sinh(Real x);
IR_FUNCTION Real real_cosh(Real x);
IR_FUNCTION Real real_tanh(Real x);
IR_FUNCTION Real real_asinh(Real x);
IR_FUNCTION Real real_acosh(Real x);
IR_FUNCTION Real real_atanh(Real x);
IR_FUNCTION Real real_erf(Real x);
IR_FUNCTION Real real_erfc(Real x);
IR_FUNCTION Real real_atan2(Real y, Real x);
IR_FUNCTION Real real_power(Real x, Real y);
