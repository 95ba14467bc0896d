<meandata><interval begin="0" end="60" id="i"><edge id="a" entered="3"/><edge id="b"><lane id="b_0" entered="2"/></edge></interval></meandata>
