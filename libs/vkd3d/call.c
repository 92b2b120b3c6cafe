#include "call.h"

#include <stdio.h>

bool call_pass_on(struct call *call, enum outcome outcome, const char *reason)
{
    call->verdict.outcome = outcome;
    (void)snprintf(call->verdict.reason, sizeof(call->verdict.reason), "%s", reason);
    return false;
}

bool call_fail(struct call *call, enum abi_result result, const char *reason)
{
    call->verdict.result = result;
    return call_pass_on(call, OUTCOME_FAILED, reason);
}

bool call_out_of_memory(struct call *call)
{
    return call_fail(call, ABI_OUT_OF_MEMORY, dxlift_result_name(DXLIFT_ERROR_OUT_OF_MEMORY));
}
