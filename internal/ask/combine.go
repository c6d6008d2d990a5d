package ask

import (
	"reflect"
	"slices"

	"interlock/domain"
)

// These join filters into the flattest one that means the same, since people read an answer's filter.

func isZero(value any) bool { return reflect.ValueOf(value).IsZero() }

// setParts lists the places of the fields that a filter sets.
func setParts(filter domain.CompanyFilter) (parts []int) {
	value := reflect.ValueOf(filter)
	for i := range value.NumField() {
		if !value.Field(i).IsZero() {
			parts = append(parts, i)
		}
	}
	return parts
}

// both passes what passes a and b.
func both(a, b domain.CompanyFilter) domain.CompanyFilter {
	if shared := slices.DeleteFunc(slices.Clone(a.Countries), func(code string) bool { return !slices.Contains(b.Countries, code) }); len(shared) > 0 {
		a.Countries, b.Countries = shared, nil
	}
	for _, pair := range [][2]**domain.Range{{&a.Headcount, &b.Headcount}, {&a.Revenue, &b.Revenue}, {&a.Founded, &b.Founded}} {
		if *pair[0] == nil || *pair[1] == nil {
			continue
		}
		if shared := boundsOf(*pair[0]).and(boundsOf(*pair[1])); shared.min <= shared.max {
			*pair[0], *pair[1] = &domain.Range{Min: unlessOpen(shared.min), Max: unlessOpen(shared.max)}, nil
		}
	}
	a.All, b.All = slices.Concat(a.All, b.All), nil
	into, from := reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem()
	for _, i := range setParts(b) {
		if into.Field(i).IsZero() || reflect.DeepEqual(into.Field(i).Interface(), from.Field(i).Interface()) {
			into.Field(i).Set(from.Field(i))
			from.Field(i).SetZero()
		}
	}
	if !isZero(b) {
		a.All = append(a.All, b)
	}
	return a
}

// either passes what passes a or b.
func either(a, b domain.CompanyFilter) domain.CompanyFilter {
	if parts := setParts(a); len(parts) == 1 && slices.Equal(parts, setParts(b)) {
		into := reflect.ValueOf(&a).Elem().Field(parts[0])
		if list, is := into.Interface().([]string); is {
			into.Set(reflect.ValueOf(domain.Distinct(slices.Concat(list, reflect.ValueOf(b).Field(parts[0]).Interface().([]string)))))
			return a
		}
	}
	return domain.CompanyFilter{Any: slices.Concat(alternatives(a), alternatives(b))}
}

func alternatives(filter domain.CompanyFilter) []domain.CompanyFilter {
	if filter.Any != nil && len(setParts(filter)) == 1 {
		return filter.Any
	}
	return []domain.CompanyFilter{filter}
}

// opposite denies a condition on a field. A company of unknown country or size is not known to be outside the US or small,
// so these ask for the other values, where a plain "not" would pass it.
func opposite(f field, filter domain.CompanyFilter) domain.CompanyFilter {
	limits := f.limits(filter)
	switch {
	case f == places && filter.Countries != nil && len(setParts(filter)) == 1 && len(countriesBut(filter.Countries)) > 0:
		return places.oneOf(countriesBut(filter.Countries)...)
	case f == places:
		return domain.CompanyFilter{Countries: countriesBut(nil), Not: &filter}
	case limits == nil:
		return domain.CompanyFilter{Not: &filter}
	}
	b := boundsOf(limits)
	under, over := f.within(bounds{unbounded.min, b.min - f.step()}), f.within(bounds{b.max + f.step(), unbounded.max})
	switch {
	case limits.Min == nil:
		return over
	case limits.Max == nil:
		return under
	default:
		return either(under, over)
	}
}
