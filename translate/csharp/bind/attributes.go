package bind

import (
	"slices"

	"vcgen/translate/csharp/types"
)

// This file has what the compiler does because of an attribute. All other attributes leave the meaning of code alone.

// isOmitted reports whether the compiler drops a call, with its arguments.
func (b *binder) isOmitted(call *Call) bool {
	source := call.Method.Slot().Source
	if source == nil {
		return false
	}
	if source.Has("partial") && call.Method.Body == nil && !source.Has("extern") {
		return true
	}
	if slices.Contains(source.Conditions, "") {
		types.Decline(call, "a Conditional attribute whose symbol is not a plain string")
	}
	return len(source.Conditions) > 0 && !b.Defines(call, source.Conditions...)
}

func declineCallerInformation(at types.Placed, param types.Param) {
	for _, name := range []string{"CallerMemberName", "CallerFilePath", "CallerLineNumber", "CallerArgumentExpression"} {
		if slices.Contains(param.Attributes, name) {
			types.Decline(at, "an argument that the compiler supplies for %s", name)
		}
	}
}

func declinePriority(at types.Placed, applicable []*candidate) {
	if len(applicable) > 1 && slices.ContainsFunc(applicable, func(c *candidate) bool { return c.method.Slot().HasAttribute("OverloadResolutionPriority") }) {
		types.Decline(at, "overloads with an OverloadResolutionPriority")
	}
}

func declineOverlap(at types.Placed, m *types.Member) {
	if m.HasAttribute("FieldOffset") {
		types.Decline(at, "%s, whose FieldOffset may make it overlap another field", m)
	}
}
