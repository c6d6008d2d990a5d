package graph

//go:generate go tool gqlgen generate

// gqlgen has no setting for doing once what is the same for all items of a list, as place.go and object.go do,
//go:generate gofmt -w -r graphql.ResolveField->resolveField generated.go
//go:generate gofmt -w -r graphql.MarshalSliceConcurrently->marshalInTurn generated.go
//go:generate gofmt -w -r graphql.CollectFields(o,s,i)->collectFields(ctx,o,s,i) generated.go
//go:generate gofmt -w -r graphql.NewFieldSet(f)->newObject(ctx,f) generated.go
//go:generate gofmt -w -r graphql.NewDeferredGroup->nothingDeferred generated.go

// nor for writing an empty text as null,
//go:generate gofmt -w -r ec.marshalOString2string(ctx,s,v)->textOrNull(v) generated.go

// and no hook that sees a list of scalars, the reading of arguments or the writing of data, as execution.go must.
//go:generate gofmt -w -r make(graphql.Array,n)->newArray(ctx,n) generated.go
//go:generate gofmt -w -r ec.f(ctx,field.ArgumentMap(ec.Variables))->readArguments(ctx,field.Field,ec.Variables,ec.f) generated.go
//go:generate gofmt -w -r data.MarshalGQL(&buf)->writeData(ctx,data,&buf) generated.go
