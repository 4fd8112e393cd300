package sandbox

import (
	"fmt"
	"reflect"

	"go.starlark.net/syntax"
)

// The names of the guards that a rewritten program calls. No source can spell them. That of an operator is "$" and itself.
const (
	deepGuard    = "$deep"    // charges for all that a value holds, as hashing it will visit
	shallowGuard = "$shallow" // charges for a value's length
	tableGuard   = "$table"   // charges for a new dict
	methodGuard  = "$method"  // wraps a method
)

const (
	deepestTree   = 500 // nodes; a chain of operators nests without brackets, and the compiler recurses
	longestNumber = 40  // characters
)

type rewriter struct {
	temporaries int
	at          syntax.Position // of the statement or operator last met
	err         error
}

func rewrite(file *syntax.File) error {
	var r rewriter
	r.walk(reflect.ValueOf(&file.Stmts).Elem(), 0)
	return r.err
}

func (r *rewriter) refuse(at syntax.Position, why string) {
	if r.err == nil {
		r.err = syntax.Error{Pos: at, Msg: why}
	}
}

// walk replaces the nodes below v, innermost first. It goes by reflection so that no kind of node can be forgotten.
func (r *rewriter) walk(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i), depth)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.Type() == reflect.TypeFor[syntax.Position]() {
				if at := field.Interface().(syntax.Position); at.IsValid() {
					r.at = at
				}
			} else if field.CanSet() {
				r.walk(field, depth)
			}
		}
	case reflect.Interface:
		node, ok := v.Interface().(syntax.Node)
		if depth > deepestTree {
			r.refuse(r.at, "this is nested too deeply")
		} else if ok {
			r.walk(v.Elem().Elem(), depth+1)
			v.Set(reflect.ValueOf(r.replace(node)))
		}
	}
}

func (r *rewriter) replace(node syntax.Node) syntax.Node {
	switch n := node.(type) {
	case *syntax.LoadStmt:
		r.refuse(n.Load, "a script cannot load other files")
	case *syntax.Literal:
		if n.Token == syntax.INT && len(n.Raw) > longestNumber {
			r.refuse(n.TokenPos, "the number is too long")
		}
	case *syntax.BinaryExpr:
		if guards.Has("$" + n.Op.String()) {
			return call("$"+n.Op.String(), n.OpPos, n.X, n.Y)
		}
	case *syntax.AssignStmt:
		if n.Op != syntax.EQ {
			return r.expand(n)
		}
	case *syntax.CallExpr:
		for _, arg := range n.Args {
			if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
				spread.X = call(shallowGuard, spread.OpPos, spread.X)
			}
		}
	case *syntax.IndexExpr:
		n.Y = key(n.Lbrack, n.Y)
	case *syntax.DictEntry:
		n.Key = key(n.Colon, n.Key)
	case *syntax.DictExpr:
		return call(tableGuard, n.Lbrace, n)
	case *syntax.Comprehension:
		if n.Curly {
			return call(tableGuard, n.Lbrack, n)
		}
	case *syntax.SliceExpr:
		return call(shallowGuard, n.Lbrack, n)
	case *syntax.DotExpr:
		return call(methodGuard, n.Dot, n)
	}
	return node
}

func call(guard string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: guard}, Lparen: at, Args: args, Rparen: at}
}

func key(at syntax.Position, x syntax.Expr) syntax.Expr {
	if _, literal := x.(*syntax.Literal); literal {
		return x
	}
	return call(deepGuard, at, x)
}

// expand turns x += y into x = guard(x, y). The a and i of a[i] += y are kept in temporaries, to be worked out once.
func (r *rewriter) expand(n *syntax.AssignStmt) syntax.Stmt {
	block := &syntax.IfStmt{If: n.OpPos, Cond: &syntax.Literal{Token: syntax.INT, TokenPos: n.OpPos, Raw: "1", Value: int64(1)}}
	name := func(name string) syntax.Expr { return &syntax.Ident{NamePos: n.OpPos, Name: name} }
	assign := func(to, x syntax.Expr) {
		block.True = append(block.True, &syntax.AssignStmt{OpPos: n.OpPos, Op: syntax.EQ, LHS: to, RHS: x})
	}
	var target func() syntax.Expr
	switch left := n.LHS.(type) {
	case *syntax.Ident:
		target = func() syntax.Expr { return name(left.Name) }
	case *syntax.IndexExpr:
		r.temporaries++
		whole, index := fmt.Sprint("$whole", r.temporaries), fmt.Sprint("$index", r.temporaries)
		assign(name(whole), left.X)
		assign(name(index), left.Y)
		target = func() syntax.Expr {
			return &syntax.IndexExpr{X: name(whole), Lbrack: left.Lbrack, Y: name(index), Rbrack: left.Rbrack}
		}
	default:
		r.refuse(n.OpPos, fmt.Sprintf("only a name or an element can stand before %s", n.Op))
		return n
	}
	assign(target(), call("$"+n.Op.String(), n.OpPos, target(), n.RHS))
	return block
}
