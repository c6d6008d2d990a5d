package graph

//go:generate go tool gqlgen generate

// gqlgen has no setting for what shortcuts.go does,
//go:generate gofmt -w -r graphql.MarshalSliceConcurrently->marshalInTurn generated.go
//go:generate gofmt -w -r graphql.NewDeferredGroup->nothingDeferred generated.go
//go:generate gofmt -w -r ec.marshalOString2string(ctx,s,v)->textOrNull(v) generated.go

// and no hook that sees each object, the reading of arguments or the writing of data, as execution.go must.
//go:generate gofmt -w -r out.Dispatch(ctx)->dispatch(ctx,out) generated.go
//go:generate gofmt -w -r make(graphql.Array,n)->newArray(ctx,n) generated.go
//go:generate gofmt -w -r ec.f(ctx,field.ArgumentMap(ec.Variables))->readArguments(ctx,field.Field,ec.Variables,ec.f) generated.go
//go:generate gofmt -w -r data.MarshalGQL(&buf)->writeData(ctx,data,&buf) generated.go
