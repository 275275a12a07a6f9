//! Tuples as lists of nodes.
//!
//! A flat tuple compiles to one jump table however long it is, where nested ones would take a jump a
//! level. Lengths past 16 come in powers of two, which `tree!` fills up with `()`.

use core::ops::ControlFlow;

use super::{Nodes, Scope, Search, Shape, Step, Watch};
use crate::Status;

impl Shape for () {
    #[inline]
    fn __size(&self) -> u32 {
        0
    }

    fn __search(&self, _: &mut Search) {}

    fn __owes_end(&self) -> bool {
        false
    }

    fn __forget(&mut self, scope: Scope) {
        let _ = scope;
    }
}

impl<C> Nodes<C> for () {
    const LEN: usize = 0;
    const INSTANT: usize = 0;
    const WEIGHT: usize = 0;

    #[inline(always)]
    fn walk<const APART: bool, W: Watch, B>(
        &mut self,
        _: usize,
        step: Step,
        _: &mut C,
        _: W,
        _: &mut impl FnMut(usize, Status) -> ControlFlow<B, Step>,
    ) -> ControlFlow<B, Step> {
        ControlFlow::Continue(step)
    }

    #[inline(always)]
    fn halt<W: Watch>(&mut self, _: usize, _: &mut C, _: W) {}

    #[inline(always)]
    fn rewind<W: Watch>(&mut self, _: Scope, _: &mut C, _: W) {}
}

macro_rules! tuple_list {
    ($($List:ident $field:tt)+) => {
        impl<$($List: Shape),+> Shape for ($($List,)+) {
            #[inline]
            fn __size(&self) -> u32 {
                0 $(+ self.$field.__size())+
            }

            fn __search(&self, search: &mut Search) {
                $(self.$field.__search(search);)+
            }

            fn __owes_end(&self) -> bool {
                $(self.$field.__owes_end())||+
            }

            fn __forget(&mut self, scope: Scope) {
                $(self.$field.__forget(scope);)+
            }
        }

        #[allow(unused_assignments, reason = "the position also moves past the last list")]
        impl<C, $($List: Nodes<C>),+> Nodes<C> for ($($List,)+) {
            const LEN: usize = 0 $(+ $List::LEN)+;

            const WEIGHT: usize = 0 $(+ $List::WEIGHT)+;

            const INSTANT: usize = {
                let (mut instant, mut len) = (0, 0);
                $(
                    instant += if instant == len { $List::INSTANT } else { 0 };
                    len += $List::LEN;
                )+
                instant
            };

            #[inline(always)]
            fn walk<const APART: bool, W: Watch, B>(
                &mut self,
                mut base: usize,
                mut step: Step,
                context: &mut C,
                mut watch: W,
                next: &mut impl FnMut(usize, Status) -> ControlFlow<B, Step>,
            ) -> ControlFlow<B, Step> {
                $(
                    match self.$field.walk::<APART, W, B>(base, step, context, watch, next) {
                        ControlFlow::Continue(following) => step = following,
                        stop @ ControlFlow::Break(_) => return stop,
                    }
                    base += $List::LEN;
                    watch = watch.past(&self.$field);
                )+
                ControlFlow::Continue(step)
            }

            #[inline(always)]
            fn halt<W: Watch>(&mut self, mut index: usize, context: &mut C, mut watch: W) {
                $(
                    if index < $List::LEN {
                        return self.$field.halt(index, context, watch);
                    }
                    index -= $List::LEN;
                    watch = watch.past(&self.$field);
                )+
            }

            #[inline]
            fn rewind<W: Watch>(&mut self, scope: Scope, context: &mut C, mut watch: W) {
                $(
                    self.$field.rewind(scope, context, watch);
                    watch = watch.past(&self.$field);
                )+
            }
        }
    };
}

/// Each group of fields, added to those before it, makes one more tuple.
macro_rules! tuple_lists {
    ([$($done:tt)+]) => {};
    ([$($done:tt)+] [$($more:tt)+] $($rest:tt)*) => {
        tuple_list!($($done)+ $($more)+);
        tuple_lists!([$($done)+ $($more)+] $($rest)*);
    };
}

tuple_lists! {
    [L0 0] [L1 1] [L2 2] [L3 3] [L4 4] [L5 5] [L6 6] [L7 7] [L8 8] [L9 9] [L10 10] [L11 11] [L12 12] [L13 13] [L14 14]
    [L15 15] [L16 16 L17 17 L18 18 L19 19 L20 20 L21 21 L22 22 L23 23 L24 24 L25 25 L26 26 L27 27 L28 28 L29 29 L30 30
    L31 31] [L32 32 L33 33 L34 34 L35 35 L36 36 L37 37 L38 38 L39 39 L40 40 L41 41 L42 42 L43 43 L44 44 L45 45 L46 46
    L47 47 L48 48 L49 49 L50 50 L51 51 L52 52 L53 53 L54 54 L55 55 L56 56 L57 57 L58 58 L59 59 L60 60 L61 61 L62 62
    L63 63] [L64 64 L65 65 L66 66 L67 67 L68 68 L69 69 L70 70 L71 71 L72 72 L73 73 L74 74 L75 75 L76 76 L77 77 L78 78
    L79 79 L80 80 L81 81 L82 82 L83 83 L84 84 L85 85 L86 86 L87 87 L88 88 L89 89 L90 90 L91 91 L92 92 L93 93 L94 94
    L95 95 L96 96 L97 97 L98 98 L99 99 L100 100 L101 101 L102 102 L103 103 L104 104 L105 105 L106 106 L107 107 L108 108
    L109 109 L110 110 L111 111 L112 112 L113 113 L114 114 L115 115 L116 116 L117 117 L118 118 L119 119 L120 120 L121 121
    L122 122 L123 123 L124 124 L125 125 L126 126 L127 127] [L128 128 L129 129 L130 130 L131 131 L132 132 L133 133
    L134 134 L135 135 L136 136 L137 137 L138 138 L139 139 L140 140 L141 141 L142 142 L143 143 L144 144 L145 145 L146 146
    L147 147 L148 148 L149 149 L150 150 L151 151 L152 152 L153 153 L154 154 L155 155 L156 156 L157 157 L158 158 L159 159
    L160 160 L161 161 L162 162 L163 163 L164 164 L165 165 L166 166 L167 167 L168 168 L169 169 L170 170 L171 171 L172 172
    L173 173 L174 174 L175 175 L176 176 L177 177 L178 178 L179 179 L180 180 L181 181 L182 182 L183 183 L184 184 L185 185
    L186 186 L187 187 L188 188 L189 189 L190 190 L191 191 L192 192 L193 193 L194 194 L195 195 L196 196 L197 197 L198 198
    L199 199 L200 200 L201 201 L202 202 L203 203 L204 204 L205 205 L206 206 L207 207 L208 208 L209 209 L210 210 L211 211
    L212 212 L213 213 L214 214 L215 215 L216 216 L217 217 L218 218 L219 219 L220 220 L221 221 L222 222 L223 223 L224 224
    L225 225 L226 226 L227 227 L228 228 L229 229 L230 230 L231 231 L232 232 L233 233 L234 234 L235 235 L236 236 L237 237
    L238 238 L239 239 L240 240 L241 241 L242 242 L243 243 L244 244 L245 245 L246 246 L247 247 L248 248 L249 249 L250 250
    L251 251 L252 252 L253 253 L254 254 L255 255]
}
