package types

import (
	"slices"
	"strings"
)

// realMethods names the public instance methods that the real library types have, whether or not their models do.
var realMethods = map[string]string{
	"System.Object":    "Equals GetHashCode GetType ToString",
	"System.ValueType": "CompareTo GetTypeCode HasFlag TryFormat",
	"System.Array":     "Clone CopyTo GetEnumerator GetLength GetLongLength GetLowerBound GetUpperBound GetValue Initialize SetValue",
	"System.String": `Clone CompareTo Contains CopyTo EndsWith EnumerateRunes GetEnumerator GetPinnableReference GetTypeCode IndexOf
		IndexOfAny Insert IsNormalized LastIndexOf LastIndexOfAny Normalize PadLeft PadRight Remove Replace ReplaceLineEndings Split
		StartsWith Substring ToCharArray ToLower ToLowerInvariant ToUpper ToUpperInvariant Trim TrimEnd TrimStart TryCopyTo`,
	"System.Exception":          "GetBaseException GetObjectData",
	"System.AggregateException": "Flatten Handle",
	"System.Delegate":           "BeginInvoke Clone DynamicInvoke EndInvoke GetInvocationList GetObjectData",
	"System.Collections.Generic.List`1": `Add AddRange AsReadOnly BinarySearch Clear Contains ConvertAll CopyTo EnsureCapacity Exists Find
		FindAll FindIndex FindLast FindLastIndex ForEach GetEnumerator GetRange IndexOf Insert InsertRange LastIndexOf Remove RemoveAll
		RemoveAt RemoveRange Reverse Slice Sort ToArray TrimExcess TrueForAll`,
	"System.Collections.Generic.IList`1":       "IndexOf Insert RemoveAt",
	"System.Collections.Generic.ICollection`1": "Add Clear Contains CopyTo Remove",
}

// MayInherit reports whether the library may give t an instance method with a name, which would hide an extension method.
func (t *Type) MayInherit(name string) bool {
	return slices.ContainsFunc(t.lookupOrder(), func(super *Type) bool {
		if super.Is("System.ValueType") && t.Kind == Struct && t.Def.Library == "" {
			return false // the names are those of numbers, enums and tuples
		}
		return super.Kind == Unknown || super.Def != nil && slices.Contains(strings.Fields(realMethods[super.Def.Library]), name)
	})
}
