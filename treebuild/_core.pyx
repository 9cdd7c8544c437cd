"""Binds csrc/protocol/solver.hpp. It converts values and releases the GIL, and knows no request."""

from libc.stdint cimport int64_t
from libcpp cimport bool as flag
from libcpp.string cimport string
from libcpp.utility cimport move
from libcpp.vector cimport vector

cdef extern from "protocol/solver.hpp" namespace "treebuild::Value" nogil:
    cdef enum Kind:
        kNull, kFlag, kInteger, kReal, kText, kBytes, kList, kMap

cdef extern from "protocol/solver.hpp" namespace "treebuild" nogil:
    cdef cppclass Value:
        Value()
        Value(flag)
        Value(int64_t)
        Value(double)
        Value(string, Kind) except +
        Value(vector[Value], Kind) except +
        Kind kind
        int64_t integer() const
        double real() const
        const string& text() const
        const vector[Value]& items() const
    cdef cppclass NativeSolver "treebuild::Solver":
        Value ask(const Value&) except +


cdef Value to_value(given) except *:
    cdef vector[Value] items
    if given is None:
        return Value()
    if given is True or given is False:
        return Value(<flag>given)
    if isinstance(given, int):
        return Value(<int64_t>given)
    if isinstance(given, float):
        return Value(<double>given)
    if isinstance(given, str):
        return Value(<string>given.encode(errors="replace"), kText)
    if isinstance(given, dict):
        for key, item in given.items():
            items.push_back(to_value(key))
            items.push_back(to_value(item))
        return Value(move(items), kMap)
    items.reserve(len(given))
    for item in given:
        items.push_back(to_value(item))
    return Value(move(items), kList)


cdef from_value(const Value& value):
    if value.kind == kInteger:
        return value.integer()
    if value.kind <= kFlag:
        return None if value.kind == kNull else value.integer() != 0
    if value.kind == kReal:
        return value.real()
    if value.kind == kText:
        return value.text().data()[:value.text().size()].decode()
    if value.kind == kBytes:
        return value.text().data()[:value.text().size()]
    items = [from_value(value.items()[i]) for i in range(value.items().size())]
    return items if value.kind == kList else dict(zip(items[::2], items[1::2]))


cdef class Solver:
    cdef NativeSolver native

    def ask(self, request):
        cdef Value reply, asked = to_value(request)
        with nogil:
            reply = self.native.ask(asked)
        return from_value(reply)
